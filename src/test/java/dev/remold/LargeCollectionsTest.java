package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.InputOutputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LargeCollectionsTest {
    private static final RunOptions NO_MEMORY = RunOptions.defaults().limits(Limits.DEFAULT.withMemory(0));
    private static final String ROWS = """
            {"k":2,"v":"x","note":"kept"}
            {"k":1,"v":"1"}
            {"k":1,"v":"2"}
            """;

    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private Summary run(String type, String expression, RunOptions options) {
        return CollectionTransformation.fromYaml(
                        "pre: {rules: [{type: " + type + ", expression: '" + expression + "'}]}")
                .run(Source.of(new ByteArrayInputStream(ROWS.getBytes(UTF_8)), "in"), Target.of(out, "out"), options);
    }

    @Test
    void aRejectedGroupKeepsTheFieldsThatNoRuleReads() throws IOException {
        Path rejects = folder.resolve("rejects.jsonl");
        Summary summary = run("jq", "group_by(.k) | map(map(.v | tonumber) | add)", NO_MEMORY.rejects(rejects));

        assertThat(out.toString(UTF_8)).isEqualTo("3\n");
        assertThat(summary.rejected()).isEqualTo(1);
        assertThat(Json.parse(Files.readString(rejects)).path("text").asText())
                .isEqualTo("[{\"k\":2,\"v\":\"x\",\"note\":\"kept\"}]");
    }

    @Test
    void aRecordWithoutAKeyIsRejectedAndTheOthersAreSorted() {
        Summary summary = run("jmes", "sort_by(@, &to_number(v))", NO_MEMORY.rejects(folder.resolve("r.jsonl")));

        assertThat(out.toString(UTF_8)).isEqualTo(ROWS.substring(ROWS.indexOf('\n') + 1));
        assertThat(summary.rejected()).isEqualTo(1);
        assertThat(summary.rules().get(0).out()).isEqualTo(2);
    }

    @Test
    void temporaryFilesGoToTheChosenDirectory() throws IOException {
        RunOptions options = NO_MEMORY.tmpDir(folder);
        Files.delete(folder);

        assertThatThrownBy(() -> run("jq", "sort_by(.k)", options))
                .isInstanceOf(InputOutputException.class)
                .hasMessageContaining("a temporary file in " + folder);
        assertThatThrownBy(() -> run("jq", ".", options.to(Format.CSV)))
                .hasMessageContaining("a temporary file in " + folder);
        assertThatThrownBy(() -> options.tmpDir(folder)).hasMessageContaining("is not a directory");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void noFileStaysOpenAfterSuccessOrFailure() throws IOException {
        run("jq", "group_by(.k) | reverse", NO_MEMORY.tmpDir(folder));
        assertThatThrownBy(() -> run("jq", "sort_by(.k) | map(.v | tonumber)", NO_MEMORY.tmpDir(folder)))
                .isInstanceOf(DataException.class);

        assertThat(folder).isEmptyDirectory();
        try (DirectoryStream<Path> open = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            for (Path descriptor : open) {
                assertThat(Files.readSymbolicLink(descriptor).toString()).doesNotStartWith(folder.toString());
            }
        }
    }
}
