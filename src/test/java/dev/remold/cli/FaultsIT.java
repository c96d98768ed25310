package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever stops a run, the old output and the input stay whole. */
@DisabledOnOs(OS.WINDOWS)
class FaultsIT {
    private static final String LAUNCHER =
            Path.of("bin/remold").toAbsolutePath().toString();
    private static final String RECORDS = "{\"n\":\"1\",\"text\":\"enough to make several batches\"}\n".repeat(200_000);

    @TempDir
    Path folder;

    private ProcessBuilder process(String... command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder;
    }

    @BeforeEach
    void build() throws IOException, InterruptedException {
        assertThat(process(LAUNCHER, "--version").start().waitFor()).isZero();
    }

    @Test
    void aRunInPlaceThatIsKilledLeavesTheOldFileOrTheNew() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("r.yaml"), "meta: {type: tikray-bucket}\nnames: {rules: [{old: n, new: m}]}");
        Path file = Files.writeString(folder.resolve("data.jsonl"), RECORDS);
        ProcessBuilder run = process(LAUNCHER, "-q", "-t", "r.yaml", "-i", "data.jsonl", "-o", "data.jsonl");
        long start = System.nanoTime();
        assertThat(run.start().waitFor()).isZero();
        long duration = System.nanoTime() - start;
        String renamed = Files.readString(file);
        assertThat(renamed).startsWith("{\"m\"").hasSameSizeAs(RECORDS);

        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            Files.writeString(file, RECORDS);
            Process process = run.start();
            process.waitFor(random.nextLong(duration), TimeUnit.NANOSECONDS);
            process.destroyForcibly().waitFor();
            String left = Files.readString(file);
            assertThat(left.equals(RECORDS) || left.equals(renamed))
                    .as("the file is whole after kill %d", i)
                    .isTrue();
        }
    }

    /** A limit on the size of files makes writes fail part of the way, as a full disk does. */
    @ParameterizedTest
    @ValueSource(strings = {"out.jsonl", "out.csv", "out.parquet"})
    void aWriteThatFailsIsReportedAndChangesNothing(String name) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("in.jsonl"), RECORDS);
        Path output = Files.writeString(folder.resolve(name), "old");

        Process process = process("sh", "-c", "ulimit -f 4000; exec \"$0\" -i in.jsonl -o \"$1\"", LAUNCHER, name)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("error: cannot write")
                .doesNotContain("\tat ");
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(output).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.jsonl", name);
    }
}
