package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Uses the archive as one who has no checkout would, from a path with spaces. */
@DisabledOnOs(OS.WINDOWS)
@DisabledIfSystemProperty(named = "jarOnly", matches = ".*")
class DistributionIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void unpack() throws IOException {
        assertThat(shell("""
                mkdir 'my tools' bin; tar -xzf "$ARCHIVE" -C 'my tools' --strip-components 1
                ln -s '../my tools/bin/remold' bin/remold; echo '[{"a":1}]' > in.json; touch unpacked
                """)).isEmpty();
    }

    /** What a script prints on both streams. */
    private static String shell(String script) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("bash", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        Map<String, String> variables = shell.environment();
        variables.keySet().removeAll(List.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        variables.put("ARCHIVE", System.getProperty("remold.archive"));
        variables.put("JAVA_HOME", System.getProperty("java.home"));
        variables.put("XDG_CACHE_HOME", folder.resolve("my cache").toString());
        variables.put("PATH", folder.resolve("bin") + ":" + variables.get("PATH"));
        return new String(shell.start().getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void runsTheMainJobAndLeavesItsOwnFolderAlone() throws IOException {
        String output = shell("""
                example='my tools/rules-examples/unwrap'
                remold -q -t "$example/rules.yaml" -i "$example/input.json"; find 'my tools' -newer unpacked
                """);
        assertThat(output).startsWith("[{");
        assertThat(Files.readString(Path.of("README.md"))).contains(output);
    }

    @Test
    void startsFromStoredClassesAlsoWithoutPython() throws IOException {
        // Java 17 stores no classes from a path with a space.
        assertThat(shell("""
                mkdir plain; tar -xzf "$ARCHIVE" -C plain --strip-components 1 --exclude '*/lib/python'
                JAVA_OPTS=-Xlog:class+load plain/bin/remold --version | grep 'dev.remold.cli.Main '
                """)).contains("source: shared objects file");
    }

    @Test
    void staysQuietWhenStoredClassesCannotBeMadeOrUsed() throws IOException {
        assertThat(shell("""
                XDG_CACHE_HOME=$PWD/in.json TMPDIR=$PWD/in.json remold -q -i in.json
                JAVA_OPTS=-XX:-UseCompressedOops remold -q -i in.json
                JAVA_OPTS=-XX:+UseSerialGC remold -q -i in.json
                """)).isEqualTo("[{\"a\":1}]".repeat(3));
    }

    @Test
    void nativeLibrariesAndPythonPrintNoWarningsForAUserWithoutAHome() throws IOException {
        Files.writeString(folder.resolve("python.yaml"), """
                meta: {type: tikray-collection}
                pre:
                  rules:
                  - {type: columns, name: t, columns: [{name: a, datatype: int, transform: 'max(v, 2)'}]}
                """);
        assertThat(shell("""
                unset XDG_CACHE_HOME HOME; export TMPDIR=$PWD
                remold -q -i in.json -o a.jsonl.zst; remold -q -i a.jsonl.zst -o a.parquet
                remold load -q -i a.parquet --db a.sqlite; remold -q -t python.yaml -i a.sqlite --to jsonl
                """)).isEqualTo("{\"a\":2}\n");
    }

    @Test
    void saysWhenJavaIsMissing() throws IOException {
        assertThat(shell("JAVA_HOME=$PWD remold --version; echo \"exit $?\""))
                .startsWith("error: Java was not found in JAVA_HOME")
                .endsWith("exit 1\n");
    }

    private static List<String> completions(String line) throws IOException {
        return shell("source 'my tools/completion/remold.bash'; COMP_LINE='" + line + "'; " + """
                        read -ra COMP_WORDS <<< "$COMP_LINE"; [[ $COMP_LINE == *' ' ]] && COMP_WORDS+=('')
                        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _remold; printf '%s\\n' "${COMPREPLY[@]}"
                        """)
                .lines()
                .toList();
    }

    @Test
    void completesCommandsFlagsAndChoices() throws IOException {
        assertThat(completions("remold "))
                .containsAll(
                        Stream.of(CommandName.values()).map(CommandName::word).toList());
        assertThat(completions("remold --pre")).containsExactly("--pretty");
        assertThat(completions("remold load --child")).containsExactly("--child-tables");
        assertThat(completions("remold --to par")).containsExactly("parquet");
        assertThat(completions("remold load --if-exists f")).containsExactly("fail");
        assertThat(completions("remold -i ")).as("left to the shell").containsExactly("");
    }

    @Test
    void theJavadocIsOfTheApiOnly() throws IOException {
        try (ZipFile javadoc = new ZipFile("target/remold-javadoc.jar")) {
            assertThat(javadoc.stream().map(ZipEntry::getName).filter(name -> name.endsWith("/package-summary.html")))
                    .containsExactlyInAnyOrder(
                            "dev.remold/dev/remold/package-summary.html",
                            "dev.remold/dev/remold/spi/package-summary.html");
        }
    }
}
