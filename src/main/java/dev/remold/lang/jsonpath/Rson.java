package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.lang.Outputs;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** Compiles an RFC 9535 query without filters to steps. */
public final class Rson {
    private Rson() {}

    /** Throws a {@link RuleException} when the query is not valid. */
    public static List<Step> compile(String query, Outputs outputs) {
        List<Segment> segments = RsonParser.parse(query);
        List<Step> steps = new ArrayList<>();
        // An array of matches tells a last member that is null from one that is missing, which a member step cannot.
        int limit = outputs == Outputs.ALL ? segments.size() - 1 : segments.size();
        while (steps.size() < limit) {
            Segment segment = segments.get(steps.size());
            if (segment.descends() || !(segment.single() instanceof Selector.Name key)) {
                break;
            }
            steps.add(new MemberStep(key.name(), segment.text()));
        }
        List<Segment> rest = List.copyOf(segments.subList(steps.size(), segments.size()));
        if (!rest.isEmpty() || outputs == Outputs.ALL) {
            steps.add(lastStep(new Query(rest, outputs)));
        } else if (steps.isEmpty()) {
            steps.add(new EachElement(new Query(rest, outputs), rest));
        }
        return List.copyOf(steps);
    }

    private static Step lastStep(Query query) {
        List<Segment> segments = query.segments();
        if (query.outputs() != Outputs.ALL || segments.isEmpty()) {
            return query;
        }
        Segment first = segments.get(0);
        if (first.descends()) {
            return first.single() instanceof Selector.Name ? new EachElement(query, segments) : query;
        }
        return first.single() instanceof Selector.Wildcard
                ? new EachElement(query, segments.subList(1, segments.size()))
                : query;
    }

    private record Query(List<Segment> segments, Outputs outputs) implements Step.Whole {
        @Override
        public JsonNode applyToDocument(JsonNode document) {
            List<JsonNode> matches = Segment.matches(segments, document);
            if (outputs == Outputs.ALL) {
                return JsonArray.copyOf(matches);
            }
            for (int i = 1; outputs == Outputs.ONE && i < matches.size(); i++) {
                if (!matches.get(i).isNull()) {
                    throw new DataException(
                            "expected one match, found " + matches.size() + ", among them "
                                    + Json.describe(matches.get(i)),
                            Outputs.ADVICE);
                }
            }
            return matches.isEmpty() ? NullNode.instance : matches.get(0);
        }

        @Override
        public String describe() {
            StringBuilder text = new StringBuilder("$");
            for (Segment segment : segments) {
                text.append(segment.text());
            }
            return text.toString();
        }
    }

    /** A query whose result for an array is the matches of {@code inElement} in each element. */
    private record EachElement(Query query, List<Segment> inElement) implements Step.PerRecord {
        @Override
        public void apply(JsonNode record, Output output) {
            for (JsonNode match : Segment.matches(inElement, record)) {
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

        @Override
        public boolean iterates() {
            return inElement.size() < query.segments().size();
        }
    }
}
