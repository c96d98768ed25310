package dev.remold.lang;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.run.Execution;
import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import dev.remold.spi.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs planned steps as the runner does, and makes documents for the property tests of the query languages. */
public final class QueryHarness {
    private static final String[] SCALARS = {"null", "true", "false", "0", "1", "2.50", "-3", "\"\"", "\"a\"", "\"b\""};

    private QueryHarness() {}

    /** Hands every array to a step record by record, where its kind allows that. */
    public static JsonNode streamed(List<Step> steps, JsonNode document) {
        JsonNode value = document;
        for (Step step : steps) {
            if (value.isObject() && step instanceof Step.Member member) {
                value = value.has(member.name()) ? value.get(member.name()) : NullNode.instance;
            } else {
                value = value.isArray() ? feed(step, JsonArray.of(value)) : step.applyToDocument(value);
            }
        }
        return value;
    }

    private static JsonNode feed(Step step, JsonArray records) {
        Collected output = new Collected(new ArrayList<>());
        if (step instanceof Step.Sorting || step instanceof Step.Positional) {
            Plan alone = new Plan(List.of(new Stage(step, "", Place.UNKNOWN, false)));
            return new Execution(alone, 1, Limits.DEFAULT).applyLazily(records);
        }
        if (step instanceof Step.PerRecord each) {
            records.asList().forEach(record -> each.apply(record, output));
        } else if (step instanceof Step.Ordered ordered) {
            Step.Ordered.Pass pass = ordered.start();
            records.asList().forEach(record -> pass.accept(record, output));
            pass.finish(output);
        } else {
            return step instanceof Step.Fold<?> fold ? foldInPairs(fold, records) : step.applyToDocument(records);
        }
        return JsonArray.copyOf(output.records());
    }

    private static <S> JsonNode foldInPairs(Step.Fold<S> fold, JsonArray records) {
        S all = fold.start();
        for (int i = 0; i < records.size(); i += 2) {
            S run = fold.add(fold.start(), records.value(i));
            all = fold.merge(all, i + 1 < records.size() ? fold.add(run, records.value(i + 1)) : run);
        }
        return fold.finish(all);
    }

    /** The result as JSON text, or {@code error} for bad data. */
    public static String outcome(Supplier<JsonNode> run) {
        try {
            return Json.write(run.get());
        } catch (DataException e) {
            return "error";
        }
    }

    /** The kinds of the steps, as in {@code Member PerRecord}. */
    public static String kinds(List<Step> steps) {
        return steps.stream()
                .flatMap(step -> Stream.of(Step.class.getPermittedSubclasses()).filter(kind -> kind.isInstance(step)))
                .map(Class::getSimpleName)
                .collect(Collectors.joining(" "));
    }

    /** A value whose objects have the keys a, b and c. */
    public static JsonNode document(Random random) {
        return Json.parse(value(random, 4));
    }

    private static String value(Random random, int depth) {
        if (depth == 0 || random.nextInt(depth * 2) == 0) {
            return pick(random, SCALARS);
        }
        boolean array = random.nextBoolean();
        StringJoiner parts = array ? new StringJoiner(",", "[", "]") : new StringJoiner(",", "{", "}");
        for (String key : List.of("\"a\":", "\"b\":", "\"c\":")) {
            if (random.nextInt(5) > 0) {
                parts.add((array ? "" : key) + value(random, depth - 1));
            }
        }
        return parts.toString();
    }

    public static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** A file or folder of the compliance suites. The test is skipped where they are absent. */
    public static Path suite(String name) {
        Path path = Path.of("..", "shared", "suites", name);
        assumeTrue(Files.exists(path), "the compliance suites are not here");
        return path;
    }

    private record Collected(List<JsonNode> records) implements Output {
        @Override
        public void emit(JsonNode record) {
            records.add(record);
        }

        @Override
        public void count(Event event) {
            throw new AssertionError("a query counts nothing, but counted " + event);
        }

        @Override
        public Place place() {
            return Place.UNKNOWN;
        }
    }
}
