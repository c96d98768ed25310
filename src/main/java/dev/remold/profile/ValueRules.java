package dev.remold.profile;

import dev.remold.profile.Draft.Rule;
import dev.remold.profile.Kind.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The part of a draft that gives scalars one type. A rule that would lose a value, or guess, is drafted as disabled. */
final class ValueRules {
    private static final String TO_NUMBER = "builtins.float";
    private static final String TO_DATE = "to_datetime";
    private static final String LOSSY = ", on_error: set_null, disabled: true";

    final List<Rule> rules = new ArrayList<>();

    /** What the draft does not settle, and why. */
    final List<String> left = new ArrayList<>();

    void leave(String what) {
        left.add(what);
    }

    void settle(Route route, Values scalars) {
        Conflict.ofTypes(scalars).ifPresent(conflict -> settle(route, scalars, route + ": " + conflict + ".\n"));
        if (scalars.has(Trait.NUL_CHARACTER)) {
            leave(route + ": " + Conflict.NUL);
        }
    }

    private void settle(Route route, Values scalars, String finding) {
        Set<Family> families = scalars.families();
        boolean mostlyNumbers = scalars.numbers() > scalars.count(Kind.TEXT) && !families.contains(Family.BOOLEAN);
        if (!families.contains(Family.BOOLEAN) && scalars.textIsNumbers()) {
            add(finding + "The text becomes numbers, with all their digits.", route, "json.loads, on_error: keep");
        } else if (!families.contains(Family.NUMBER) && scalars.allTextIs(Kind.BOOLEAN_TEXT)) {
            add(finding + "The text becomes booleans.", route, "to_bool");
        } else if (families.size() > 1) {
            add(finding + "All become text, which loses none.", route, "builtins.str");
            if (mostlyNumbers) {
                add("Enable this for numbers, with null in place of the other text.", route, TO_NUMBER + LOSSY);
            }
        } else if (scalars.dates() * 2 > scalars.count(Family.TEXT)) {
            settleDates(route, scalars, finding);
        } else {
            add(finding + "Enable this for numbers, with null in place of the other text.", route, TO_NUMBER + LOSSY);
        }
    }

    private void settleDates(Route route, Values dates, String finding) {
        boolean dayFirst = dates.has(Trait.DAY_FIRST);
        boolean monthFirst = dates.has(Trait.MONTH_FIRST);
        boolean guesses = !dayFirst && !monthFirst && dates.has(Trait.EITHER_ORDER);
        String reader = TO_DATE
                + (dayFirst || guesses ? ", options: {order: dmy}" : "")
                + (monthFirst && !dayFirst ? ", options: {order: mdy}" : "");
        String choose = guesses ? "Set the order, dmy or mdy, and enable" : "Enable";
        if (dayFirst && monthFirst) {
            leave(route + " has dates with the day first and with the month first");
        } else if (!dates.allTextIs(Kind.ISO_DATE_TEXT, Kind.DATE_TEXT)) {
            add(finding + choose + " this for dates, with null in place of the other text.", route, reader + LOSSY);
        } else if (dates.count(Kind.DATE_TEXT) == 0) {
            return;
        } else if (guesses || dates.has(Trait.FINE_FRACTION)) {
            String cut = dates.has(Trait.FINE_FRACTION) ? ", cut to microseconds." : ".";
            add(finding + choose + " this for ISO dates" + cut, route, reader + ", disabled: true");
        } else {
            add(finding + "They become ISO dates.", route, reader);
        }
    }

    private void add(String comment, Route route, String transformer) {
        rules.add(new Rule(comment, "{" + route.target() + ", transformer: " + transformer + "}"));
    }
}
