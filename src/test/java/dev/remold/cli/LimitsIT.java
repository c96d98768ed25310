package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits of docs/limits.md from both sides, each in a process with a small heap. */
@DisabledOnOs(OS.WINDOWS)
class LimitsIT {
    private static final String LAUNCHER =
            Path.of("bin/remold").toAbsolutePath().toString();
    private static final String COLLECTION = "meta: {type: tikray-collection}\n";
    private static final String OLD = "old";

    @TempDir
    Path folder;

    private String heap = "128m";

    private record Result(int status, String out, String err) {}

    private Result remold(String arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(LAUNCHER));
        command.addAll(List.of(arguments.split(" +")));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("stdout").toFile())
                .redirectError(folder.resolve("stderr").toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_OPTS", "-Xmx" + heap);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("%s ends", arguments)
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Result(process.exitValue(), read("stdout"), read("stderr"));
    }

    /** The output of a command that must succeed. */
    private String output(String arguments) throws Exception {
        Result result = remold(arguments);
        assertThat(result.status()).as("%s: %s", arguments, result.err()).isZero();
        return result.out().strip();
    }

    private void assertRefused(String arguments, String... message) throws Exception {
        assertRefusedInto("old.jsonl", arguments, message);
    }

    private void assertRefusedInto(String output, String arguments, String... message) throws Exception {
        write(output, OLD);
        assertFails(arguments + " -o " + output, message);
        assertThat(read(output)).isEqualTo(OLD);
    }

    private void assertFails(String arguments, String... message) throws Exception {
        Result result = remold(arguments);
        assertThat(result.err())
                .startsWith("error: ")
                .contains(message)
                .contains("help: ")
                .doesNotContain("\tat ", "java.lang.")
                .hasSizeLessThan(2000);
        assertThat(result.status()).isEqualTo(1);
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    /** Writes words of this many characters in all between two texts, without holding them. */
    private Path write(String name, String before, int characters, String after) throws IOException {
        String words = " word".repeat(20_000);
        try (Writer out = Files.newBufferedWriter(folder.resolve(name))) {
            out.write(before);
            for (int left = characters; left > 0; left -= words.length()) {
                out.write(words, 0, Math.min(left, words.length()));
            }
            out.write(after);
        }
        return folder.resolve(name);
    }

    private static String nested(int levels) {
        return "{\"a\":".repeat(levels) + "\"x\"" + "}".repeat(levels);
    }

    private static String each(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static byte[] nestedBson(int levels) {
        ByteBuffer bytes = ByteBuffer.allocate(8 * levels + 6).order(ByteOrder.LITTLE_ENDIAN);
        for (int left = levels; left > 0; left--) {
            bytes.putInt(8 * left + 6).put(new byte[] {(byte) (left > 1 ? 3 : 2), 'a', 0});
        }
        return bytes.putInt(2).put((byte) 'x').array();
    }

    private void writeNested(String format, int levels) throws IOException {
        Files.write(
                folder.resolve("in." + format),
                switch (format) {
                    case "bson" -> nestedBson(levels);
                    case "xml" -> ("<a>".repeat(levels) + "x" + "</a>".repeat(levels)).getBytes(UTF_8);
                    default -> nested(levels).replace(":", ": ").getBytes(UTF_8);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "json", "yaml", "xml", "bson"})
    void aReaderTakesAThousandLevelsOrWhatItIsTold(String format) throws Exception {
        String input = "-i in." + format;
        writeNested(format, 1000);
        assertThat(output(input)).isEqualTo(nested(1000));
        writeNested(format, 1001);
        assertRefused(input, "at:      in." + format, "1000", "--max-depth");
        writeNested(format, 100_000);
        assertThat(output(input + " --max-depth 100000")).isEqualTo(nested(100_000));
    }

    @ParameterizedTest
    @CsvSource({"1000,''", "20000,--max-depth 20000"})
    void rulesWalkTheDeepestValue(int levels, String flag) throws Exception {
        write("in.jsonl", nested(levels) + "\n" + nested(levels));
        write("r.yaml", COLLECTION + """
                pre:
                  rules:
                  - {type: mongo}
                  - {type: jq, expression: 'map(walk(if . == "x" then "7" end) | tojson | fromjson | prune_null) | unique'}
                  - {type: jq, expression: 'map(select(([..] | length) == $levels + 1) | . * .)'}
                  - {type: jmes, expression: "[*].to_string(@)"}
                  - {type: jq, expression: map(fromjson)}
                bucket:
                  names: {rules: [{old: a, new: b, in: /**}]}
                  values:
                    rules:
                    - {each: /**, transformer: builtins.int}
                    - {pointer: /b, transformer: json.dumps}
                    - {pointer: /b, transformer: json.loads}
                treatment: {ignore_field: [c], normalize_complex_lists: true}
                """);
        assertThat(output("-t r.yaml -i in.jsonl --argjson levels " + levels + " " + flag))
                .isEqualTo(nested(levels).replace('a', 'b').replace("\"x\"", "7"));

        write("r.yaml", COLLECTION + "post: {rules: [{type: flatten}]}");
        assertThat(output("-t r.yaml -i in.jsonl --limit 1 " + flag))
                .isEqualTo("{\"a" + "_a".repeat(levels - 1) + "\":\"x\"}");
    }

    @ParameterizedTest
    @CsvSource({"1000,''", "1500,--max-depth 1500"})
    void everyOutputTakesTheDeepestValue(int levels, String flag) throws Exception {
        write("in.jsonl", nested(levels));
        String input = "-i in.jsonl " + flag;
        assertThat(output(input + " --to json --pretty").replaceAll("\\s", "")).isEqualTo("[" + nested(levels) + "]");
        assertThat(output(input + " --to csv"))
                .isEqualTo("a\n\"" + nested(levels - 1).replace("\"", "\"\"") + "\"");
        output(input + " -o out.parquet");
        assertThat(output("-i out.parquet " + flag)).isEqualTo(nested(levels));
        write("r.yaml", COLLECTION + "post: {rules: [{type: jq, expression: '(.. | strings) = 1'}]}");
        assertThat(output(input + " -t r.yaml --diff")).endsWith("+ /0" + "/a".repeat(levels) + ": 1");
        output("load " + input + " --db out.sqlite");
        assertThat(output("-i out.sqlite")).contains(nested(levels - 1).replace("\"", "\\\""));
        assertThat(output("profile --json " + input)).contains("/a".repeat(64)).doesNotContain("/a".repeat(66));
    }

    @Test
    void aRuleThatNestsTooDeepIsStopped() throws Exception {
        write("in.json", "1");
        write(
                "r.yaml",
                COLLECTION + "post: {rules: [{type: jq, expression: 'reduce range(1001) as $i (\"x\"; {a: .})'}]}");
        assertRefused("-t r.yaml -i in.json", "nested more than 1000 levels", "--max-depth");
        assertThat(output("-t r.yaml -i in.json --max-depth 1001")).isEqualTo(nested(1001));
        write("r.yaml", COLLECTION + "post: {rules: [{type: jq, expression: 'def f: 1 + f; f'}]}");
        heap = "512m";
        assertRefused("-t r.yaml -i in.json", "r.yaml, line 2", "recursion without end");
    }

    @Test
    void aRecordMayHave256Megabytes() throws Exception {
        heap = "2g";
        Path input = write("in.jsonl", "{}\n{\"a\":\"", 256_000_000 - 8, "\"}\n{}\n");
        output("-i in.jsonl -o out.jsonl");
        assertThat(Files.mismatch(input, folder.resolve("out.jsonl"))).isEqualTo(-1);

        write("in.jsonl", "{}\n{\"a\":\"", 256_000_000 - 7, "\"}\n{}\n");
        output("-i in.jsonl -o out.jsonl --max-record-mb 257");
        assertThat(Files.mismatch(input, folder.resolve("out.jsonl"))).isEqualTo(-1);
        heap = "1g";
        assertRefused("-i in.jsonl", "larger than 256 MB", "in.jsonl, line 2", "--max-record-mb");
    }

    /** Far above the limit, a reader must stop before the record has filled the heap. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            in.json              | [{"a":"x                     | "}]
            in.yaml              | - a: "x                      | "
            in.csv               | a\\n"x                       | "
            in.xml --element i   | <r><i><a>x                   | </a></i></r>
            in.sql               | INSERT INTO t (a) VALUES ('x | ');
            """)
    void everyTextReaderBoundsItsRecords(String input, String before, String after) throws Exception {
        String file = input.split(" ", -1)[0];
        String run = "-i " + input + " --to jsonl --max-record-mb 2";
        heap = "80m";
        write(file, before.translateEscapes(), 1_999_900, after);
        assertThat(output(run)).isEqualTo("{\"a\":\"x" + " word".repeat(1_999_900 / 5) + "\"}");
        for (int size : new int[] {2_000_100, 100_000_000}) {
            write(file, before.translateEscapes(), size, after);
            assertRefused(run, "larger than 2 MB", file + ", line", "--max-record-mb");
        }
    }

    @Test
    void manyLargeYamlRecordsAreNotHeldTogether() throws Exception {
        heap = "80m";
        write("in.yaml", ("- " + ("w".repeat(99) + " ").repeat(2500) + "\n").repeat(250));
        write("r.yaml", COLLECTION + "post: {rules: [{type: jq, expression: 'map(length) | add'}]}");
        assertThat(output("-t r.yaml -i in.yaml --threads 2")).isEqualTo(String.valueOf(250 * 249_999));
    }

    @Test
    void aLookupTableHasTheLimitsOfItsRun() throws Exception {
        write("in.jsonl", "{\"c\":\"k\"}");
        write("table.jsonl", "{\"key\":\"k\",\"value\":\"v\",\"more\":" + nested(1000) + "}");
        write(
                "r.yaml",
                COLLECTION
                        + "pre: {rules: [{type: lookup, replace: c, json: {input: table.jsonl, key: key, value: value}}]}");
        assertRefused("-t r.yaml -i in.jsonl", "table.jsonl, line 1", "--max-depth");
        assertThat(output("-t r.yaml -i in.jsonl --max-depth 1001")).isEqualTo("{\"c\":\"v\"}");
    }

    @Test
    void aRuleFileMayHave16Megabytes() throws Exception {
        String rules = COLLECTION + "post: {rules: [{type: jq, expression: length}]}\n"
                + ("#".repeat(99) + "\n").repeat(159_990);
        write("in.json", "[7]");
        write("r.yaml", rules + "#".repeat(16_000_000 - rules.length()));
        assertThat(output("-t r.yaml -i in.json")).isEqualTo("1");
        write("r.yaml", rules + "#".repeat(16_000_001 - rules.length()));
        assertRefused("-t r.yaml -i in.json", "at most 16 MB", "at:      r.yaml", "--max-rules-mb");
        assertThat(output("check r.yaml --max-rules-mb 17")).endsWith("no mistakes");
    }

    @Test
    void aRuleFileMayNestAThousandLevels() throws Exception {
        write("in.json", "1");
        IntFunction<String> rules =
                levels -> COLLECTION + "pre: {rules: [{type: transon, expression: " + nested(levels - 4) + "}]}";
        write("r.yaml", rules.apply(1000));
        assertThat(output("-t r.yaml -i in.json")).isEqualTo(nested(996));
        write("r.yaml", rules.apply(1001));
        assertRefused("-t r.yaml -i in.json", "nested more than 1000 levels", "r.yaml, line 2");
    }

    @Test
    void aliasesMayStandForAMillionValues() throws Exception {
        IntFunction<String> rules =
                uses -> COLLECTION + "settings:\n  a: &a [" + "1,".repeat(999) + "]\n  b: [" + "*a,".repeat(uses) + "]";
        write("r.yaml", rules.apply(1000));
        assertThat(output("check r.yaml")).endsWith("no mistakes");
        write("r.yaml", rules.apply(1001));
        assertFails("check r.yaml", "more than 1000000 values", "r.yaml, line 4", "--max-rules-mb");
        assertThat(output("check r.yaml --max-rules-mb 17")).endsWith("no mistakes");

        write(
                "in.yaml",
                "a0: &a0 x\n" + each(12, "\n", i -> "a%d: &a%1$d [%s]".formatted(i + 1, ("*a" + i + ",").repeat(10))));
        assertRefused("-i in.yaml", "more than 1000000 values", "in.yaml, line 7");
    }

    @Test
    void yamlMayRunOnForTwoMillionCharacters() throws Exception {
        String word = "x".repeat(2_000_000);
        write("in.yaml", "- " + word + "\n");
        assertThat(output("-i in.yaml")).isEqualTo("[\"" + word + "\"]");
        write("in.yaml", "- x" + word + "\n");
        assertRefused("-i in.yaml", "without a break", "in.yaml, line 1");
        write("r.yaml", COLLECTION + "#" + word.repeat(7));
        assertFails("check r.yaml", "without a break", "r.yaml, line 2");
    }

    @Test
    void xmlEntitiesGrowOnlyWithTheFile() throws Exception {
        IntFunction<String> xml =
                uses -> "<!DOCTYPE a [<!ENTITY e '" + "x".repeat(1000) + "'>]><a>" + "&e;".repeat(uses) + "</a>";
        write("in.xml", xml.apply(1550));
        assertThat(output("-i in.xml")).isEqualTo("{\"a\":\"" + "x".repeat(1_550_000) + "\"}");
        write("in.xml", xml.apply(1600));
        assertRefused("-i in.xml", "100 times as large", "in.xml, line 1");
    }

    private void writeFields(int count) throws IOException {
        write("in.jsonl", "{" + each(count, ",", i -> "\"c" + i + "\":1") + "}");
    }

    @Test
    void anXmlElementMayHave16384Attributes() throws Exception {
        IntFunction<String> xml = count -> "<a " + each(count, " ", i -> "a" + i + "='1'") + "/>";
        write("in.xml", xml.apply(16_384));
        assertThat(output("-i in.xml")).endsWith("\"-a16383\":\"1\"}}");
        write("in.xml", xml.apply(16_385));
        assertRefused("-i in.xml", "16384", "in.xml, line 1");
    }

    @Test
    void aCsvFileMayHave16384Columns() throws Exception {
        writeFields(16_384);
        assertThat(output("-i in.jsonl --to csv")).endsWith("c16383\n1" + ",1".repeat(16_383));
        writeFields(16_385);
        assertRefusedInto("old.csv", "-i in.jsonl", "more than 16384 different fields");
    }

    @ParameterizedTest
    @CsvSource({"load --db out.sqlite --if-exists replace,2000", "ddl --dialect postgresql,1600"})
    void aTableHasAsManyColumnsAsItsDatabaseAllows(String command, int columns) throws Exception {
        writeFields(columns);
        output(command + " -i in.jsonl");
        writeFields(columns + 1);
        assertFails(command + " -i in.jsonl", String.valueOf(columns));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        199 | (              | @   | )       | pre: {rules: [{type: jmes, expression: '%s'}]}
        98  | (              | @.a | )       | pre: {rules: [{type: jsonpath, expression: '$[?(%s)]'}]}
        200 | (              | v   | )       | pre: {rules: [{type: columns, columns: [{name: a, datatype: int, transform: '%s'}]}]}
        99  | {{#if row.a}}  | x   | {{/if}} | pre: {rules: [{type: project, mapping: {a: '%s'}}]}
        62  | /*             | ``  | ``      | bucket: {values: {rules: [{each: '%s', transformer: trim}]}}
        """)
    void expressionsNestOnlySoFar(int most, String open, String inner, String close, String rule) throws Exception {
        IntFunction<String> rules =
                levels -> COLLECTION + rule.formatted(open.repeat(levels) + inner + close.repeat(levels));
        write("r.yaml", rules.apply(most));
        assertThat(output("check r.yaml")).endsWith("no mistakes");
        write("r.yaml", rules.apply(most + 1));
        assertFails("check r.yaml", "r.yaml, line 2");
    }

    @Test
    void aColumnTableKeepsFiftyMessages() throws Exception {
        write(
                "r.yaml",
                COLLECTION + "pre: {rules: [{type: columns, on_error: set_null, columns: ["
                        + each(6, ",", i -> "{name: c" + i + ", datatype: int}") + "]}]}");
        IntFunction<String> records = count -> each(count, "\n", i -> "{\"c%d\":\"x%d\"}".formatted(i / 10, i));
        write("in.jsonl", records.apply(50));
        assertThat(output("-t r.yaml -i in.jsonl")).hasLineCount(50);
        write("in.jsonl", records.apply(51));
        assertRefused("-t r.yaml -i in.jsonl", "more than 50");
    }

    @Test
    void aStreamWritesUpTo200Datasets() throws Exception {
        heap = "512m";
        write("r.yaml", """
          meta: {type: tikray-project}
          stream:
            datasets: [d1]
            rules:
            - type: python
              expression: |
                def transform(records):
                    for _, key, record in records:
                        yield "d" + key, key, record
          """);
        Files.createDirectory(folder.resolve("in"));
        Path out = Files.createDirectory(folder.resolve("out"));
        write("in/d1.jsonl", "{}\n".repeat(201));
        assertFails("-t r.yaml -i in -o out", "d201", "the 200 that a stream may write");
        assertThat(out).isEmptyDirectory();
        write("in/d1.jsonl", "{}\n".repeat(200));
        output("-t r.yaml -i in -o out");
        assertThat(out.toFile().list()).hasSize(200);
    }

    @Test
    void aFullHeapIsExplained() throws Exception {
        heap = "64m";
        for (String input : List.of("in.jsonl", "in.json", "in.yaml")) {
            write(input, "{\"a\":\"", 70_000_000, "\"}");
            assertRefused("-i " + input, "out of memory", "at:      " + input, "-Xmx");
        }
        write("in.json", "1");
        write("r.yaml", COLLECTION + "post: {rules: [{type: jq, expression: '[range(1e9)]'}]}");
        assertRefused("-t r.yaml -i in.json", "out of memory", "r.yaml, line 2", "-Xmx");
        write("r.yaml", COLLECTION + "settings: {a: [" + "1,\n".repeat(5_000_000) + "]}");
        assertRefused("-t r.yaml -i in.json", "out of memory", "-Xmx");
    }
}
