package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code bin/remold} and the built jar as processes. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
    @TempDir
    Path folder;

    @BeforeEach
    void linkTheLauncher() throws IOException {
        Files.createSymbolicLink(
                folder.resolve("re mold"), Path.of("bin/remold").toAbsolutePath());
        Files.writeString(
                folder.resolve("r.yaml"),
                "meta: {type: tikray-collection}\npre: {rules: [{type: jq, expression: 'map(.n += 1)'}]}");
    }

    /** What a shell script prints on both streams, in a folder where {@code remold} runs {@code r.yaml}. */
    private String shell(String script) throws IOException {
        Files.writeString(folder.resolve("script.sh"), "remold() { './re mold' -t r.yaml \"$@\"; }\n" + script);
        ProcessBuilder shell =
                new ProcessBuilder("sh", "script.sh").directory(folder.toFile()).redirectErrorStream(true);
        shell.environment().put("PROJECT", Path.of("").toAbsolutePath().toString());
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        shell.environment().remove("JAVA_TOOL_OPTIONS");
        return new String(shell.start().getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void theReadmesCommandGivesTheOutputItShows() throws IOException {
        String readme = Files.readString(Path.of("README.md"));
        String command = readme.lines()
                .filter(line -> line.startsWith("bin/remold -t"))
                .findFirst()
                .orElseThrow();
        String output = shell("cd \"$PROJECT\" && " + command + " 2>/dev/null");
        assertThat(output).startsWith("[{");
        assertThat(readme).contains(output);
    }

    @Test
    void theReadmesDumpLoadsAndItsRuleFileRuns() throws IOException {
        String readme = Files.readString(Path.of("README.md"));
        Files.writeString(folder.resolve("shown.yaml"), readme.replaceAll("(?s).*```yaml\n(.*?)```.*", "$1"));
        String load = readme.replaceAll("(?s).*```sh\n(dump=.*?)```.*", "$1");

        assertThat(shell("ln -s \"$PROJECT/rules-examples\" \"$PROJECT/bin\" .; exec 2>&1\n" + load))
                .contains("Loaded 2 rows of 5 columns into restaurants");
        assertThat(shell("bin/remold -q -t shown.yaml -i rules-examples/unwrap/input.json"))
                .isEqualTo("[{\"id\":1001,\"status\":\"paid\"},{\"id\":9007199254740993,\"status\":\"shipped\"}]");
    }

    @Test
    void theJavaExamplesOfTheDocsRunOnTheBuiltClassPath() throws IOException {
        StringBuilder main = new StringBuilder();
        for (String page : List.of("README.md", "docs/api.md")) {
            Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                    .matcher(Files.readString(Path.of(page)))
                    .results()
                    .forEach(block -> main.append("{\n").append(block.group(1)).append("}\n"));
        }
        Files.writeString(folder.resolve("Try.java"), """
                import com.fasterxml.jackson.databind.*; import com.fasterxml.jackson.databind.node.*;
                import dev.remold.*; import dev.remold.spi.*;
                import java.math.*; import java.nio.file.*; import java.util.*; import java.util.stream.*;
                class Try { public static void main(String[] args) throws Exception {
                """ + main + "System.out.print(\"done\"); } }");

        assertThat(main).contains("assert ");
        assertThat(
                        shell(
                                "ln -s \"$PROJECT/rules-examples\" .; \"$JAVA_HOME/bin/java\" -ea -cp \"$(cat \"$PROJECT/target/classpath.txt\")\" Try.java"))
                .isEqualTo("done");
    }

    @Test
    void onlyAPythonRuleLoadsGraalPyAndItPrintsNothingOfItsOwn() throws IOException {
        assertThat(shell("""
                export JAVA_OPTS=-Xlog:class+load:file=classes
                echo '[{"n":1}]' | remold --quiet -i -
                grep -c -e graalvm -e com.oracle classes
                cp "$PROJECT/rules-examples/python/rules.yaml" r.yaml
                echo '[{"id":1,"items":[{"sku":"a","price":0}]}]' | remold --quiet -i -
                grep -q graalvm classes && echo loaded
                """)).isEqualTo("[{\"n\":2}]0\n[{\"order\":1,\"sku\":\"a\",\"price\":0}]loaded\n");
    }

    @Test
    void aMissingSnapshotIsCreatedExceptInContinuousIntegration() throws IOException {
        assertThat(shell("""
                mkdir t; cp r.yaml t/rules.yaml; echo '{"n":1}' > t/input.jsonl
                CI=true './re mold' test t >/dev/null; echo "exit $?"; CI= './re mold' test t; cat t/expected.jsonl
                """)).isEqualTo("exit 1\ncreated t/expected.jsonl\n1 created.\n{\"n\":2}\n");
    }

    @Test
    void aClosedPipeEndsAnEndlessRunQuietly() throws IOException {
        assertThat(shell("yes '{\"n\":1}' 2>/dev/null | { remold -i -; echo \"exit $?\" >&2; } | head -n 1"))
                .isEqualTo("{\"n\":2}\nexit 0\n");
    }

    @Test
    void pipesAndDescriptorsAreUsedDirectly() throws IOException {
        assertThat(shell("""
                mkfifo in out; echo '[{}]' > in & cat out & remold -q -i in -o out; wait
                echo kept > log; echo '[{}]' | remold -q -i - -o /dev/stdout >> log; cat log; test -p out
                """)).isEqualTo("[{\"n\":1}]kept\n[{\"n\":1}]");
    }

    @Test
    void namesThatAreNotAsciiWorkUnderTheCLocale() throws IOException {
        assertThat(shell("export LC_ALL=C; echo '[{}]' > 東.json; remold -i 東.json -o /dev/null"))
                .startsWith("Read 1 record from 東.json");
    }

    @Test
    void aStoppedRunLeavesTheOldOutputAndNothingElse() throws IOException {
        assertThat(shell("""
                mkdir out; echo old > out/o.jsonl; mkfifo in; './re mold' -t r.yaml --jsonl -i in -o out/o.jsonl &
                exec 3> in; echo '{"n":1}' >&3
                while kill -0 $! && [ "$(ls -A out)" = o.jsonl ]; do sleep 0.1; done
                kill $!; wait; ls -A out; cat out/o.jsonl
                """)).isEqualTo("o.jsonl\nold\n");
    }

    @Test
    void streamsInASmallHeapAndExplainsWhenItCannot() throws IOException {
        String dump =
                "export JAVA_OPTS=-Xmx32m; { echo '{\"r\":['; yes '{\"n\":1,\"text\":\"some more bytes\"},' 2>/dev/null | head -n 3000000; echo '{}]}'; } 2>/dev/null | remold -i - -o /dev/null";
        Files.writeString(
                folder.resolve("r.yaml"),
                "meta: {type: tikray-collection}\npre: {rules: [{type: jq, expression: '.r | map(.n += 1)'}]}");
        assertThat(shell(dump)).startsWith("Read 3000001 records");
        Files.writeString(
                folder.resolve("r.yaml"),
                "meta: {type: tikray-collection}\npre: {rules: [{type: jq, expression: '.r | sort_by(.n) | reverse'}]}");
        assertThat(shell(dump)).startsWith("Read 3000001 records");
        Files.writeString(
                folder.resolve("r.yaml"),
                "meta: {type: tikray-collection}\npre: {rules: [{type: jq, expression: '.r | transpose'}]}");
        assertThat(shell(dump))
                .startsWith("error: out of memory")
                .contains("pre rule 1 (jq)")
                .doesNotContain("\tat ");
    }
}
