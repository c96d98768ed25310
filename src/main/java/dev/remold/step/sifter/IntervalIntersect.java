package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Members;
import dev.remold.json.Pointer;
import dev.remold.json.Trees;
import dev.remold.lang.template.Template;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output.Event;
import dev.remold.spi.Step;
import dev.remold.spill.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code intervalIntersect}: finds the rows of a table whose interval overlaps a record's. */
final class IntervalIntersect {
    private record Interval(long start, long end, JsonNode row) {}

    /** Where a record or a row has its interval. */
    private record Columns(String match, String start, String end) {
        Columns(Options options) {
            this(options.name("match"), options.name("start"), options.name("end"));
        }

        /** Null when one of the three fields is missing. */
        @Nullable
        String group(JsonNode record) {
            return record.hasNonNull(match) && record.hasNonNull(start) && record.hasNonNull(end)
                    ? Json.textForm(record.path(match))
                    : null;
        }

        Interval interval(JsonNode record) {
            return new Interval(bound(record, start), bound(record, end), record);
        }

        private static long bound(JsonNode record, String field) {
            JsonNode written = record.path(field);
            JsonNode bound =
                    written.isContainerNode() ? null : FieldType.integer(TextNode.valueOf(Template.text(written)));
            if (bound == null) {
                throw new DataException(Diagnostic.of("expected an integer as a bound, found " + Json.describe(written))
                        .withPointer("/" + Pointer.escape(field))
                        .withHelp("correct the value, or remove the field"));
            }
            return bound.longValue();
        }
    }

    /** Sorted intervals as a balanced tree: the middle of each range is its root, and knows its furthest end. */
    private static final class Tree {
        private final List<Interval> intervals;
        private final long[] furthest;

        Tree(List<Interval> intervals) {
            intervals.sort(Comparator.comparingLong(Interval::start).thenComparingLong(Interval::end));
            this.intervals = intervals;
            this.furthest = new long[intervals.size()];
            measure(0, furthest.length);
        }

        private long measure(int from, int to) {
            if (from == to) {
                return Long.MIN_VALUE;
            }
            int root = (from + to) >>> 1;
            furthest[root] = Math.max(intervals.get(root).end, Math.max(measure(from, root), measure(root + 1, to)));
            return furthest[root];
        }

        void find(Interval wanted, int from, int to, List<JsonNode> found) {
            int root = (from + to) >>> 1;
            if (from == to || furthest[root] < wanted.start) {
                return;
            }
            find(wanted, from, root, found);
            Interval own = intervals.get(root);
            if (own.start <= wanted.end) {
                if (own.end >= wanted.start) {
                    found.add(own.row);
                }
                find(wanted, root + 1, to, found);
            }
        }
    }

    private IntervalIntersect() {}

    static Step compile(Options options) {
        String field = options.name("field");
        Columns own = new Columns(options);
        Options table = options.within("json");
        Path file = table.input();
        Columns columns = new Columns(table);
        Once<Map<String, Tree>> trees = new Once<>(output -> read(file, columns, Scratch.of(output).limits));
        return ObjectStep.changing("intervalIntersect into " + field, (record, output) -> {
            Tree tree = trees.get(output).get(own.group(record));
            if (tree == null) {
                output.count(Event.UNMATCHED);
                return record;
            }
            List<JsonNode> found = new ArrayList<>();
            tree.find(own.interval(record), 0, tree.furthest.length, found);
            return Members.with(record, field, JsonArray.copyOf(found));
        });
    }

    private static Map<String, Tree> read(Path file, Columns columns, Limits limits) {
        Map<String, List<Interval>> groups = new HashMap<>();
        Map<String, Tree> trees = new HashMap<>();
        boolean[] hasRows = {false};
        TableFile.readJsonLines(file, limits, row -> {
            hasRows[0] = true;
            String group = columns.group(row);
            if (group != null) {
                groups.computeIfAbsent(group, key -> new ArrayList<>()).add(columns.interval(Trees.detach(row)));
            }
        });
        if (hasRows[0] && groups.isEmpty()) {
            throw new DataException(
                    "no row of " + file + " has all of \"" + columns.match + "\", \"" + columns.start + "\" and \""
                            + columns.end + "\"",
                    "check match, start and end under json");
        }
        groups.forEach((group, intervals) -> trees.put(group, new Tree(intervals)));
        return trees;
    }
}
