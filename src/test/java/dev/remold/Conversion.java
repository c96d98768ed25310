package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.Limits;
import dev.remold.io.RecordSource;
import dev.remold.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Random;

/** Runs without rules, in memory. */
final class Conversion {
    static final CollectionTransformation NO_RULES =
            CollectionTransformation.builder().build();

    private Conversion() {}

    static byte[] bytes(byte[] input, Format from, Format to, RunOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        NO_RULES.run(
                Source.of(new ByteArrayInputStream(input), "in"),
                Target.of(out, "out"),
                options.from(from).to(to));
        return out.toByteArray();
    }

    static String text(String input, Format from, Format to, RunOptions options) {
        return new String(bytes(input.getBytes(UTF_8), from, to, options), UTF_8);
    }

    static String toJson(byte[] input, Format from) {
        return new String(bytes(input, from, Format.JSON, RunOptions.defaults()), UTF_8);
    }

    static String toJson(String input, Format from) {
        return toJson(input.getBytes(UTF_8), from);
    }

    /** The JSON Lines of what the options select, and after them the warnings. */
    static String linesAndWarnings(byte[] input, Format from, RunOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Summary summary = NO_RULES.run(
                Source.of(new ByteArrayInputStream(input), "in"),
                Target.of(out, "out"),
                options.from(from).to(Format.JSONL));
        return out.toString(UTF_8) + String.join("\n", summary.warnings());
    }

    /** The same of a source that is opened without the public API. */
    static String linesAndWarnings(RecordSource source) {
        StringBuilder lines = new StringBuilder();
        for (RecordSource.Batch batch = source.newBatch(); batch.fill(); ) {
            for (int i = 0; i < batch.size(); i++) {
                lines.append(Json.write(batch.record(i))).append('\n');
            }
            if (batch.fault() != null) {
                throw batch.fault();
            }
        }
        return lines + String.join("\n", source.warnings());
    }

    /** Some number of threads, and batches so small that they end everywhere. */
    static RunOptions anySplit(Random random) {
        return RunOptions.defaults()
                .threads(1 + random.nextInt(4))
                .limits(new Limits(1000, 256_000_000, 1 + random.nextInt(200)));
    }
}
