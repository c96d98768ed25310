package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Links and hidden files among inputs and outputs. */
class DirectoriesTest {
    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void twoNamesOfOneFileDoNotTakeTwoResults() throws IOException {
        Path input = Files.writeString(folder.resolve("in.jsonl"), "{}\n");
        Path out = Files.createDirectory(folder.resolve("out"));
        Path output = out.resolve("a.jsonl");
        Path viaFolder = Files.createSymbolicLink(folder.resolve("link"), out).resolve("a.jsonl");
        Path viaFile = Files.createSymbolicLink(folder.resolve("b.jsonl"), output);

        for (Path rejects : new Path[] {viaFolder, viaFile}) {
            assertThatThrownBy(() -> Conversion.NO_RULES.run(
                            input, output, RunOptions.defaults().rejects(rejects)))
                    .hasMessageContaining("two results");
            assertThat(out).isEmptyDirectory();
        }
    }

    @Test
    void aLoadAndAProfilePassOverTheSameHiddenFiles() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "{\"n\":1}\n");
        Path hidden = Files.write(folder.resolve("._a.jsonl"), new byte[] {0, 5, 22, 7});

        LoadSummary load = SqlDialect.SQLITE.rehearse(Conversion.NO_RULES, Source.of(folder), LoadOptions.defaults());
        assertThat(load.tables()).extracting(LoadSummary.Table::name).containsExactly("a");
        assertThat(load.inputs().skipped()).containsExactly(hidden);
        assertThat(Profile.of(folder).skipped()).containsExactly(hidden);
    }
}
