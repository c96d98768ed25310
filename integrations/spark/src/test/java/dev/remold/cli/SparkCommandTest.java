package dev.remold.cli;

import static dev.remold.spark.LocalSpark.collection;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.remold.spark.LocalSpark;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gives the same flags to the Spark job and to the command line. */
class SparkCommandTest {
    private static final List<String> READINGS = LocalSpark.readings(3000);

    private record Ended(int code, String messages) {}

    @TempDir
    Path folder;

    @BeforeEach
    void startSpark() throws IOException {
        SparkSession.setActiveSession(LocalSpark.SESSION);
        Files.write(folder.resolve("in.jsonl"), READINGS);
    }

    /** An argument that starts with {@code @} is a name in the test's folder. */
    private Ended run(Subcommand command, String args) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = Main.run(
                command,
                Stream.of(args.split(" "))
                        .map(arg -> arg.replaceFirst("^@", folder + "/"))
                        .toArray(String[]::new),
                new Console(InputStream.nullInputStream(), err, err));
        return new Ended(code, err.toString(UTF_8));
    }

    private Ended spark(String args) {
        return run(new SparkCommand(), args);
    }

    private void write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), content);
    }

    private List<String> names(String directory) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(directory))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private String parts(String directory) throws IOException {
        StringBuilder all = new StringBuilder();
        for (String name : names(directory)) {
            all.append(read(directory + "/" + name));
        }
        return all.toString();
    }

    /** Compares output, rejects, report, summary and exit code, and gives the last. */
    private int assertSameAsCommandLine(String args) throws IOException {
        String all = args + " -o @out.jsonl --rejects @rejects.jsonl --report @report.json";
        Ended expected = run(new TransformCommand(), all);
        List<String> files = List.of(read("out.jsonl"), read("rejects.jsonl"), read("report.json"));
        for (String name : List.of("out.jsonl", "rejects.jsonl", "report.json")) {
            Files.delete(folder.resolve(name));
        }
        assertThat(spark(all)).isEqualTo(expected);
        assertThat(List.of(parts("out.jsonl"), read("rejects.jsonl"), read("report.json")))
                .isEqualTo(files);
        assertThat(files.get(0)).isNotEmpty();
        return expected.code();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "map(select(.n % 3 > 0) | .value |= tonumber | .by = [$by, $ENV.PATH])",
                "map(.value |= tonumber) | sort_by(.sensor)",
                "unique_by(.sensor) | map(1 / (.n % 7))",
                "sort_by(.value | tonumber)",
                "map(.value |= tonumber) | group_by(.sensor) | map({s: .[0].sensor, sum: map(.value) | add, n: length})"
                        + " | sort_by(.n)"
            })
    void equalsTheCommandLine(String expression) throws IOException {
        write("rules.yaml", collection("jq", expression));
        assertThat(assertSameAsCommandLine("-t @rules.yaml -i @in.jsonl --arg by me --env PATH"))
                .isEqualTo(Main.REJECTED);
        assertThat(names("out.jsonl")).hasSizeGreaterThan(3).contains("_SUCCESS", "part-00000.jsonl");
    }

    @ParameterizedTest
    @ValueSource(strings = {"convert", "harmonize", "prune", "summarize", "unwrap"})
    void sharedJobsEqualTheCommandLine(String job) throws IOException {
        Path rules = Path.of("../../../shared/race/jobs", job + ".yaml");
        assumeTrue(Files.exists(rules));
        List<String> records = IntStream.range(0, 2000)
                .mapToObj(n -> """
                        {"_id":"%s","meta":{"name":"m%s","location":%s},"data":{"value":"%s"},"internal":[null],\
                        "failures":[{"code":%s}],"messages":%s}\
                        """.formatted(
                                n,
                                n % 41,
                                n % 5 == 0 ? null : n % 5 == 1 ? "\"N\"" : "\"S\"",
                                n * 7,
                                n,
                                n % 2 == 0 ? "{}" : "[]"))
                .toList();
        boolean isWrapped = Files.readString(rules).contains("records");
        write("in.json", isWrapped ? "{\"records\":" + records + "}" : String.join("\n", records));
        assertThat(assertSameAsCommandLine("-t " + rules + " -i @in.json")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cast", "clean", "dates", "drop", "filter", "flatten", "harmonise", "mongo"})
    void examplesEqualTheCommandLine(String name) throws IOException {
        Path example = Path.of("../../rules-examples", name);
        write("in.jsonl", Files.readString(example.resolve("input.jsonl")).repeat(300));
        assertThat(assertSameAsCommandLine("-t " + example.resolve("rules.yaml") + " -i @in.jsonl"))
                .isZero();
    }

    @Test
    void untidyLinesEqualTheCommandLine() throws IOException {
        StringBuilder text = new StringBuilder("\uFEFF");
        for (int i = 0; i < READINGS.size(); i++) {
            String line = READINGS.get(i);
            text.append(i % 400 == 9 ? line.substring(0, 20) : i % 3 == 2 ? line.replace(",", ",\r\n  ") : line);
            text.append(i % 10 == 0 ? "\r\n\r\n" : "\r\n");
        }
        write("export.json", text.toString());
        assertThat(assertSameAsCommandLine("-i @export.json")).isEqualTo(Main.REJECTED);
        assertThat(names("out.jsonl")).hasSizeGreaterThan(3);
    }

    @Test
    void aCompressedTableEqualsTheCommandLine() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("in.csv.gz")))) {
            out.write("a,b\n2,x\n1,y\n".getBytes(UTF_8));
        }
        write("rules.yaml", collection("jmes", "sort_by(@, &a)"));
        assertThat(assertSameAsCommandLine("-t @rules.yaml -i @in.csv.gz")).isZero();
    }

    @Test
    void rejectsCanBeFedBack() throws IOException {
        write("strict.yaml", collection("jq", "map(error)"));
        write("rules.yaml", collection("jq", "map(.value |= tonumber)"));
        spark("-t @strict.yaml -i @in.jsonl -o @none --rejects @again.jsonl");
        assertThat(assertSameAsCommandLine("-t @rules.yaml -i @again.jsonl")).isEqualTo(Main.REJECTED);
    }

    @Test
    void aProjectEqualsTheCommandLine() throws IOException {
        write("plant/readings.jsonl", read("in.jsonl"));
        write("plant/sensors.jsonl", read("in.jsonl"));
        write("plant/notes.txt", "as it is");
        write("project.yaml", """
                meta: {type: tikray-project, version: 1}
                collections:
                - address: {container: plant, name: readings}
                  bucket: {values: {rules: [{pointer: /value, transformer: builtins.float}]}}
                - address: {container: plant, name: sensors}
                  pre: {rules: [{type: jq, expression: 'group_by(.sensor) | map(map(.n))'}]}
                """);
        Files.createDirectory(folder.resolve("one"));
        String args = "-t @project.yaml -i @plant --unmatched copy -q ";
        assertThat(spark(args + "-o @many --rejects @many.jsonl"))
                .isEqualTo(run(new TransformCommand(), args + "-o @one --rejects @one.jsonl"));
        assertThat(names("many")).containsExactly("notes.txt", "readings", "sensors");
        assertThat(parts("many/readings")).isNotEmpty().isEqualTo(read("one/readings.jsonl"));
        assertThat(parts("many/sensors")).isNotEmpty().isEqualTo(read("one/sensors.jsonl"));
        assertThat(read("many.jsonl")).isNotEmpty().isEqualTo(read("one.jsonl"));
        assertThat(read("many/notes.txt")).isEqualTo("as it is");
    }

    @Test
    void anOutputIsAnInputAndIsReplaced() throws IOException {
        spark("-i @in.jsonl -o @out");
        assertThat(spark("-i @out -o @out").code()).isZero();
        assertThat(spark("-i @ou?/part-* -o file://" + folder + "/copy").code()).isZero();
        assertThat(parts("copy")).isEqualTo(read("in.jsonl"));
    }

    @Test
    void aFailureNamesItsLineAndChangesNothing() throws IOException {
        spark("-i @in.jsonl -o @out");
        write("rules.yaml", collection("jq", "map(1 / (.n - 2900))"));
        Ended ended = spark("-t @rules.yaml -i @in.jsonl -o @out");
        assertThat(ended.code()).isEqualTo(Main.FAILURE);
        assertThat(ended.messages()).contains("in.jsonl, line 2900\n", "rules.yaml, line 4");
        assertThat(parts("out")).isEqualTo(read("in.jsonl"));
        assertThat(names("")).containsExactly("in.jsonl", "out", "rules.yaml");
    }

    @Test
    void mistakesAreRefusedWithAMessage() throws IOException {
        write("count.yaml", collection("jq", "length"));
        write("numbers.yaml", collection("jq", "map(.value | tonumber)"));
        write("mine/thesis.txt", "");
        assertRefused("-t @count.yaml -i @in.jsonl -o @out", "pre rule 1 (jq) cannot be distributed");
        assertRefused("-t @numbers.yaml -i @in.jsonl -o @out --rejects @r.jsonl --max-rejects 29", "more than 29");
        assertRefused("-i @in.jsonl -o @mine", "neither an empty directory");
        assertRefused("-i @in.jsonl -o @in.jsonl", "neither an empty directory");
        assertRefused("-i @in.jsonl -o @out.parquet", "a directory of JSON Lines parts");
        assertRefused("-i @in.jsonl -o @out --rejects @in.jsonl", "would replace the input");
        assertRefused("-i @in.jsonl -o @out --rejects @out/r.jsonl", "two results");
        assertRefused("-i @nothing -o @other", "no such file");
        assertRefused("-i @ -o @other", "holds the directory");
        assertThat(spark("-i @in.jsonl -o @out --limit 1").code()).isEqualTo(Main.USAGE);
        assertThat(names("")).containsExactly("count.yaml", "in.jsonl", "mine", "numbers.yaml");
    }

    private void assertRefused(String args, String message) {
        Ended ended = spark(args);
        assertThat(ended.code()).isEqualTo(Main.FAILURE);
        assertThat(ended.messages()).startsWith("error: ").contains(message);
    }
}
