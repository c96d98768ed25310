package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.Limits;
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

    /** Some number of threads, and batches so small that they end everywhere. */
    static RunOptions anySplit(Random random) {
        return RunOptions.defaults()
                .threads(1 + random.nextInt(4))
                .limits(new Limits(1000, 256_000_000, 1 + random.nextInt(200)));
    }
}
