package dev.remold.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Each engine on one thread, from tree to tree and from bytes to bytes. Results are checked against jackson-jq's. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseParallelGC", "-Xms3g", "-Xmx3g"})
public class ApiBenchmark {
    @Param({"cast", "pick", "drop"})
    public String job;

    @Param({"1", "100000"})
    public int records;

    @Param({"remold", "jackson-jq", "jslt", "jolt"})
    public String tool;

    private Engine engine;
    private byte[] json;
    private Object tree;

    @Setup
    public void prepare() throws IOException {
        Random random = new Random(1);
        String orders = Stream.generate(() -> order(random)).limit(records).collect(Collectors.joining(","));
        json = (records > 1 ? "[" + orders + "]" : orders).getBytes(UTF_8);
        engine = Engine.of(tool, Job.named(job), records > 1);
        tree = Engine.MAPPER.readValue(json, engine.treeType());

        Engine reference = Engine.of("jackson-jq", Job.named(job), records > 1);
        JsonNode expected = Engine.MAPPER.readTree(reference.onBytes().apply(json));
        for (byte[] result : new byte[][] {bytes(), Engine.MAPPER.writeValueAsBytes(trees())}) {
            if (!Engine.MAPPER.readTree(result).equals(ApiBenchmark::compare, expected)) {
                throw new IllegalStateException(tool + " gives another result for " + job);
            }
        }
    }

    /** JSLT's own reading of decimals can be off in a double's last digit. */
    private static int compare(JsonNode a, JsonNode b) {
        return a.isDouble() && b.isDouble() ? Float.compare(a.floatValue(), b.floatValue()) : a.equals(b) ? 0 : 1;
    }

    private static String order(Random random) {
        return String.format(Locale.ROOT, """
                {"_id":"%d","status":"paid","placed":"2026-03-%02dT10:15:00Z","total":{"net":"%d.%d5","currency":"EUR"},\
                "customer":{"name":"Zo\u00eb %d","email":"c%d@example.org","city":"K\u00f6ln"},\
                "items":[{"sku":"A-%d","count":2},{"sku":"B-7","count":1}],"note":"Leave it at the \\"side\\" door."}""", random.ints(7, 1, 29).boxed().toArray());
    }

    @Benchmark
    public Object trees() throws IOException {
        return engine.onTree().apply(tree);
    }

    @Benchmark
    public byte[] bytes() throws IOException {
        return engine.onBytes().apply(json);
    }
}
