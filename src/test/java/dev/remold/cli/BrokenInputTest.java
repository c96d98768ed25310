package dev.remold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrokenInputTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"jsonl.gz", "jsonl.zst", "jsonl.bz2", "jsonl.xz", "csv.gz", "parquet"})
    void aFileCutAnywhereFailsEvenWithRejects(String ending) throws IOException {
        Path whole = folder.resolve("whole." + ending);
        String records =
                IntStream.range(0, 3000).mapToObj(n -> "{\"n\":" + n + "}\n").collect(Collectors.joining());
        assertThat(Command.pipe(records, "-i", "-", "-o", whole).status()).isZero();
        byte[] bytes = Files.readAllBytes(whole);
        Path output = Files.writeString(folder.resolve("out.jsonl"), "old");

        for (int length : new int[] {0, 1, 12, bytes.length / 2, bytes.length - 9, bytes.length - 1}) {
            Path cut = Files.write(folder.resolve("cut." + ending), Arrays.copyOf(bytes, length));
            Command run = Command.run("-i", cut, "-o", output, "--rejects", folder.resolve("rejects.jsonl"));

            assertThat(run.status()).as("cut to %d bytes", length).isEqualTo(1);
            assertThat(run.err()).contains("cut." + ending).doesNotContain("--debug");
            assertThat(output).hasContent("old");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anUnreadableFileInTheMiddleOfAProjectChangesNoOutput() throws IOException {
        Path shop = Files.createDirectory(folder.resolve("shop"));
        Files.writeString(shop.resolve("a.json"), "[1]");
        Files.createSymbolicLink(shop.resolve("b.json"), folder.resolve("gone"));
        Files.writeString(shop.resolve("c.json"), "[3]");
        Path out = Files.createDirectory(folder.resolve("out"));
        Files.writeString(out.resolve("a.json"), "old");
        Path rules = Files.writeString(
                folder.resolve("rules.yaml"),
                "meta: {type: tikray-project}\ncollections:\n"
                        + "- address: {container: shop, name: %s}\n".repeat(3).formatted("a", "b", "c"));

        Command run = Command.run("-t", rules, "-i", shop, "-o", out);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("cannot read", "b.json");
        assertThat(out.toFile().list()).containsExactly("a.json");
        assertThat(out.resolve("a.json")).hasContent("old");
    }
}
