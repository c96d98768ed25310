package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.lang.jsonpath.JaywayPath.Kind;
import dev.remold.lang.jsonpath.JaywayPath.Part;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** Compiles a path of Jayway's dialect to steps. */
public final class Jayway {
    private Jayway() {}

    /** Throws a {@link RuleException} when the path is not valid, or is one that Jayway would get wrong. */
    public static List<Step> compile(String expression) {
        JaywayParser parser = new JaywayParser(expression);
        JaywayPath path = parser.parse();
        if (parser.mentionsRoot()) {
            return List.of(new JaywayQuery(path));
        }
        List<Step> steps = new ArrayList<>();
        List<Part> parts = path.parts();
        while (starts(parts, Kind.KEY) && !takesAllMatches(path, parts.subList(1, parts.size()))) {
            String selector = parts.get(0).selector();
            steps.add(new MemberStep(JaywayParser.unquoted(selector.substring(1, selector.length() - 1)), selector));
            parts = parts.subList(1, parts.size());
        }
        if (steps.isEmpty() || !parts.isEmpty() || path.function() != null) {
            JaywayQuery rest = new JaywayQuery(new JaywayPath(parts, path.function()));
            boolean wildcard = starts(parts, Kind.WILDCARD);
            steps.add(wildcard || starts(parts, Kind.FILTER) ? new EachElement(rest, wildcard) : rest);
        }
        return List.copyOf(steps);
    }

    private static boolean starts(List<Part> parts, Kind kind) {
        return !parts.isEmpty() && parts.get(0).kind() == kind && !parts.get(0).descends();
    }

    /** Whether the rest, as a path of its own, would give its function all matches at once instead of each. */
    private static boolean takesAllMatches(JaywayPath path, List<Part> rest) {
        return path.function() != null && new JaywayPath(rest, null).startsWithDescent();
    }

    private record EachElement(JaywayQuery query, boolean iterates) implements Step.PerRecord {
        @Override
        public void apply(JsonNode record, Output output) {
            for (JsonNode match : Selector.children(query.applyToDocument(JsonArray.wrap(record)))) {
                output.emit(match);
            }
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return query.applyToDocument(document);
        }

        @Override
        public String describe() {
            return query.describe();
        }
    }
}
