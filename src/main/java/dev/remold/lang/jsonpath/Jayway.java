package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.Members;
import dev.remold.lang.jsonpath.JaywayPath.Kind;
import dev.remold.lang.jsonpath.JaywayPath.Part;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
            steps.add(new MemberStep(parts.get(0).key(), parts.get(0).selector()));
            parts = parts.subList(1, parts.size());
        }
        if (steps.isEmpty() || !parts.isEmpty() || path.function() != null) {
            JaywayPath rest = new JaywayPath(parts, path.function());
            steps.add(
                    starts(parts, Kind.WILDCARD) || starts(parts, Kind.FILTER)
                            ? new EachElement(rest)
                            : new JaywayQuery(rest));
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

    /** A path that starts with a wildcard or a filter. */
    private static final class EachElement implements Step.PerRecord {
        private final JaywayPath path;
        private final Shortcut filter;
        private final String @Nullable [] keys;

        /** With a shortcut, made only once a record needs it. Threads may each make their own. */
        private volatile @Nullable JaywayQuery query;

        EachElement(JaywayPath path) {
            this.path = path;
            this.filter = iterates() ? record -> true : path.parts().get(0).shortcut();
            List<String> names = filter.equals(Shortcut.NONE) ? null : path.keysFrom(1);
            this.keys = names == null ? null : names.toArray(new String[0]);
            this.query = keys == null ? new JaywayQuery(path) : null;
        }

        @Override
        public void apply(JsonNode record, Output output) {
            Boolean passes = keys == null ? null : filter.test(record);
            if (keys == null || passes == null) {
                Selector.children(applyToDocument(JsonArray.wrap(record))).forEach(output::emit);
            } else if (passes) {
                JsonNode match = Members.at(record, keys);
                if (match != null && !match.isMissingNode()) {
                    output.emit(match);
                }
            }
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            JaywayQuery compiled = query;
            if (compiled == null) {
                compiled = new JaywayQuery(path);
                query = compiled;
            }
            return compiled.applyToDocument(document);
        }

        @Override
        public boolean iterates() {
            return path.parts().get(0).kind() == Kind.WILDCARD;
        }

        @Override
        public String describe() {
            return path.describe();
        }
    }
}
