package dev.remold.profile;

import static java.util.stream.Collectors.joining;

import dev.remold.profile.Kind.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Something at a path that keeps it from being one well-typed column. */
public record Conflict(String name, String detail) {
    static final Conflict NUL = new Conflict("NUL in text", "PostgreSQL cannot store the character \\u0000");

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
            ofText(Values.of(shape, false)).ifPresent(conflicts::add);
        }
        if (values.has(Trait.NUL_CHARACTER)) {
            conflicts.add(NUL);
        }
        return conflicts;
    }

    /** The conflict of types among some values, if they have one. */
    static Optional<Conflict> ofTypes(Values values) {
        return values.families().size() > 1 ? Optional.of(mixed(values)) : ofText(values);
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

    /** What text spells, where all or most of it spells the same. */
    private static Optional<Conflict> ofText(Values values) {
        if (values.textIsNumbers()) {
            return Optional.of(new Conflict("numbers as text", "every text spells a number"));
        }
        if (values.allTextIs(Kind.BOOLEAN_TEXT)) {
            return Optional.of(new Conflict("booleans as text", "every text is \"true\" or \"false\""));
        }
        if (values.allTextIs(Kind.ISO_DATE_TEXT, Kind.DATE_TEXT)) {
            String example = values.example(Kind.DATE_TEXT);
            return Optional.of(new Conflict(
                    "dates as text", example.isEmpty() ? "all in ISO 8601" : "such as " + example + order(values)));
        }
        long dates = values.dates();
        long numbers = values.numbers();
        long texts = values.count(Family.TEXT);
        if (dates * 2 > texts) {
            return Optional.of(mostly("date", dates, values));
        }
        return numbers * 2 > texts && numbers < texts && !values.has(Trait.LEADING_ZERO)
                ? Optional.of(mostly("number", numbers, values))
                : Optional.empty();
    }

    private static Conflict mostly(String what, long count, Values values) {
        String example = values.example(Kind.TEXT);
        return new Conflict(
                what + " text or other text",
                Counts.of(count, what) + ", " + Counts.of(values.count(Family.TEXT) - count, "other text")
                        + (example.isEmpty() ? "" : " such as " + example));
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
        return name + " (" + detail + ")";
    }
}
