package dev.remold.profile;

import static java.util.stream.Collectors.joining;

import dev.remold.profile.Kind.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Something at a path that keeps it from being one well-typed column. */
public record Conflict(String name, String detail) {
    /** Those among the values of a shape. */
    static List<Conflict> among(Shape shape, boolean isRoot) {
        List<Conflict> conflicts = new ArrayList<>();
        Values values = Values.of(shape, true);
        if (!shape.wrapped.isEmpty()) {
            conflicts.add(new Conflict("Extended JSON", String.join(", ", shape.wrapped.keySet())));
        }
        if (values.has(Trait.BROKEN_WRAPPER)) {
            conflicts.add(new Conflict("broken Extended JSON", "the mongo rule refuses some of these objects"));
        }
        long others = shape.count() - values.count(Family.OBJECT);
        if (isRoot && others > 0) {
            conflicts.add(new Conflict("records that are not objects", Counts.of(others, "record")));
        } else if (values.families().size() > 1) {
            conflicts.add(mixed(values));
        } else {
            addText(Values.of(shape, false), conflicts);
        }
        if (values.has(Trait.NUL_CHARACTER)) {
            conflicts.add(new Conflict("NUL in text", "PostgreSQL cannot store the character \\u0000"));
        }
        return conflicts;
    }

    static Conflict mixed(Values values) {
        Set<Family> families = values.families();
        String counts = families.stream()
                .map(family -> Counts.of(values.count(family), family.label()))
                .collect(joining(", "));
        String example = "";
        for (Kind kind : Kind.ALL) {
            example = example.isEmpty() && kind.family == Family.TEXT ? values.example(kind) : example;
        }
        return new Conflict(
                families.stream().map(Family::label).collect(joining(" or ")),
                example.isEmpty() ? counts : counts + " such as " + example);
    }

    private static void addText(Values values, List<Conflict> conflicts) {
        long texts = values.count(Family.TEXT);
        long dates = values.count(Kind.ISO_DATE_TEXT) + values.count(Kind.DATE_TEXT);
        if (values.allTextIs(Kind.INTEGER_TEXT, Kind.DECIMAL_TEXT) && !values.zerosMatter()) {
            conflicts.add(new Conflict("numbers as text", "every text spells a number"));
        } else if (values.allTextIs(Kind.BOOLEAN_TEXT)) {
            conflicts.add(new Conflict("booleans as text", "every text is \"true\" or \"false\""));
        } else if (values.allTextIs(Kind.ISO_DATE_TEXT)) {
            conflicts.add(new Conflict("dates as text", "all in ISO 8601"));
        } else if (dates > 0 && dates == texts) {
            conflicts.add(new Conflict("dates as text", "such as " + values.example(Kind.DATE_TEXT) + order(values)));
        } else if (dates * 2 > texts) {
            String example = values.example(Kind.TEXT);
            conflicts.add(new Conflict(
                    "date or other text",
                    Counts.of(dates, "date") + ", " + Counts.of(texts - dates, "other text")
                            + (example.isEmpty() ? "" : " such as " + example)));
        }
    }

    private static String order(Values dates) {
        if (dates.has(Trait.DAY_FIRST)) {
            return dates.has(Trait.MONTH_FIRST) ? ", some day first and some month first" : ", day first";
        }
        if (dates.has(Trait.MONTH_FIRST)) {
            return ", month first";
        }
        return dates.has(Trait.EITHER_ORDER) ? ", which may be day first or month first" : "";
    }

    @Override
    public String toString() {
        return name + ": " + detail;
    }
}
