package dev.remold.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.NumberLiteral;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What is reported of one path.
 *
 * @param outOf the objects that could have this member; zero for records, elements and members under ids
 * @param note why what lies below is not listed in full, or empty
 */
public record Row(String path, long count, long outOf, List<Type> types, List<Conflict> conflicts, String note) {
    /**
     * The values of one type.
     *
     * @param family the JSON type, or {@code extended}
     * @param min empty, like {@code max}, unless the values are numbers or ISO dates
     * @param shortest -1, like {@code longest}, unless the values are text or arrays
     */
    public record Type(
            String name,
            String family,
            long count,
            String min,
            String max,
            int shortest,
            int longest,
            List<JsonNode> examples) {
        private static final int LONGEST_NUMBER = 32;

        private static Type of(Kind kind, Tally tally) {
            return new Type(
                    kind.label,
                    kind.family.label(),
                    tally.count,
                    tally.least.text(),
                    tally.greatest.text(),
                    Math.min(tally.shortest, tally.longest),
                    tally.longest,
                    tally.examples().stream().map(text -> example(kind, text)).toList());
        }

        private static JsonNode example(Kind kind, String text) {
            if (kind.family == Kind.Family.NUMBER && !text.endsWith(Tally.ELLIPSIS)) {
                return NumberLiteral.of(text);
            }
            return kind == Kind.BOOLEAN ? BooleanNode.valueOf(text.equals("true")) : TextNode.valueOf(text);
        }

        /** The range of the values, or else of their lengths. */
        String range() {
            if (!min.isEmpty()) {
                return span(brief(min), brief(max));
            }
            String unit = (family.equals("array") ? " item" : " byte") + (longest == 1 ? "" : "s");
            return longest < 0 ? "" : span(Counts.of(shortest), Counts.of(longest)) + unit;
        }

        private static String brief(String bound) {
            return bound.length() <= LONGEST_NUMBER ? bound : bound.substring(0, LONGEST_NUMBER) + Tally.ELLIPSIS;
        }

        private static String span(String from, String to) {
            return from.equals(to) ? from : from + " to " + to;
        }

        /** The examples as JSON, with nothing invisible. */
        String shownExamples() {
            return examples.stream()
                    .map(example -> example.isTextual() ? Visible.quote(example.textValue()) : example.asText())
                    .collect(Collectors.joining(", "));
        }
    }

    /** The commonest first. A kind of Extended JSON has the range and examples of what it mostly stands for. */
    static List<Type> typesOf(Shape shape) {
        List<Type> types = new ArrayList<>();
        for (Kind kind : Kind.ALL) {
            Tally tally = shape.tallies[kind.slot];
            if (tally != null) {
                types.add(Type.of(kind, tally));
            }
        }
        for (Shape plain : shape.wrapped.values()) {
            Type main = typesOf(plain).get(0);
            types.add(new Type(
                    plain.name,
                    "extended",
                    plain.count(),
                    main.min,
                    main.max,
                    main.shortest,
                    main.longest,
                    main.examples));
        }
        types.sort(Comparator.comparingLong(type -> -type.count));
        return types;
    }

    String presence() {
        return outOf == 0 ? "" : Counts.percent(count, outOf);
    }

    /** The path with nothing invisible, not even a space at its end. */
    String shownPath() {
        return path.isEmpty() ? "(record)" : Visible.escape(path).replaceAll(" (?=/|$)|(?<=/) ", "\\\\u0020");
    }
}
