package dev.remold.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private static final String BUCKET = """
            meta: {type: tikray-bucket}
            values:
              rules:
              - {pointer: /n, transformer: builtins.int}
            """;
    private static final String PROJECT = """
            meta: {type: tikray-project}
            collections:
            - address: {container: shop, name: fs.files}
              bucket: &cast {values: {rules: [{pointer: /n, transformer: builtins.int}]}}
            - {address: {container: shop, name: users}, bucket: *cast}
            """;

    @TempDir
    Path folder;

    private Path file(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    private Path jq(String expression) throws IOException {
        return file(
                "jq.yaml",
                "meta: {type: tikray-collection}\npre: {rules: [{type: jq, expression: '" + expression + "'}]}");
    }

    private String shortened(String message) {
        return message.replace(folder + File.separator, "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            in.json   | [1, 2]       | out.json  |          | [1,2]
            in.json   | [1, 2]       | out.ndjson |         | 1;2;
            IN.JSONL  | 1;;2         | out.json  |          | [1,2]
            in.jsonl  | [1];[2]      | -         |          | [1];[2];
            in.json   | [1];[2]      | out.json  |          | [[1],[2]]
            in.json   | {; "a": 1;};{} | -       |          | {"a":1};{};
            in.json   | {"a": 1}     | out.jsonl |          | {"a":1};
            in.txt    | {"a": 1}     | out.json  | --jsonl  | {"a":1};
            in.jsonl  | ``           | out.json  |          | []
            in.json   | null         | -         |          | null
            in.json   | [{"a":[]},1] | -         | --pretty | [;  {;    "a": [];  },;  1;];
            in.json   | []           | -         | --pretty | [];
            in.json   | [1]          | -         | --to=jsonl | 1;
            """)
    void namesAndFlagsChooseTheFormats(String in, String input, String out, String flag, String expected)
            throws IOException {
        Command run = Command.run(
                "-t",
                jq("."),
                "-i",
                file(in, input.replace(';', '\n')),
                "-o",
                out.equals("-") ? out : folder.resolve(out),
                flag == null ? "-q" : flag);
        assertThat(out.equals("-") ? run.out() : Files.readString(folder.resolve(out)))
                .as(run.err())
                .isEqualTo(expected.replace(';', '\n'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            in.json  | ``           | .       | -q          | the input is empty
            in.jsonl | 1-2          | .       | -q          | expected the end of the line
            in.jsonl | {};{"a":1;{} | .       | -q          | starts at line 2
            in.json  | {};{}        | .       | --from=json | pass --jsonl
            in.json  | {"_id":1}    | map(.)  | -q          | --from json
            in.json  | {"a":1}      | .b      | -q          | --allow-null
            in.json  | [[[1]]]      | .       | --max-depth=2 | more than 2 levels
            in.json  | []           | .       | -a=a.b      | not a project
            """)
    void refusesAndLeavesNoFile(String in, String input, String expression, String flag, String message)
            throws IOException {
        Command run = Command.run(
                "-t", jq(expression), "-i", file(in, input.replace(';', '\n')), "-o", folder.resolve("out.json"), flag);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains(message);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(in, "jq.yaml");
    }

    @Test
    void aFailingRuleIsLocatedAndTheOldOutputStays() throws IOException {
        Path output = file("out.json", "old");
        Command run = Command.run(
                "-t",
                file("rules.yaml", BUCKET),
                "-i",
                file("in.jsonl", "{\"n\":1}\n\n{\"n\":\"12 kg\"}\n"),
                "-o",
                output);

        assertThat(run.status()).isEqualTo(1);
        assertThat(shortened(run.err())).containsSubsequence("error: ", "\"12 kg\"", """
                  at:      in.jsonl, line 3, record 2
                  field:   /n
                  record:  {"n":"12 kg"}
                  rule:    values rule 1 (builtins.int on /n) at rules.yaml, line 4
                  help:\
                """);
        assertThat(output).hasContent("old");
    }

    @Test
    void summarisesOnStandardErrorAndWarnsEvenWhenQuiet() throws IOException {
        Path rules = file("rules.yaml", BUCKET.replace("int}", "int, on_error: set_null}"));
        assertThat(Command.pipe("{\"n\":\"1\"}\n{\"n\":\"x\"}\n{}", "-t", rules, "-i", "-"))
                .isEqualTo(new Command(0, "{\"n\":1}\n{\"n\":null}\n{}\n", """
                Read 3 records from standard input, wrote 3 to standard output.
                  values rule 1 (builtins.int on /n): 3 in, 3 out, 1 without the field, 1 failed and set to null
                """));
        assertThat(Command.pipe("[{\"m\":1}]", "-t", rules, "-i", "-", "--quiet")
                        .err())
                .isEqualTo("warning: values rule 1 (builtins.int on /n) matched no record of standard input\n");
    }

    @Test
    void transformsInPlaceThroughALinkAndKeepsPermissions() throws IOException {
        assumeTrue(Files.getFileStore(folder).supportsFileAttributeView("posix"));
        Path data = file("data.jsonl", "{\"n\":\"1\"}\n");
        Files.setPosixFilePermissions(data, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.jsonl"), data.getFileName());

        Command.run("-t", file("rules.yaml", BUCKET), "-i", link, "-o", folder);

        assertThat(link).isSymbolicLink();
        assertThat(data).hasContent("{\"n\":1}");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data)))
                .isEqualTo("rw-r-----");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zst", "bz2", "xz"})
    void readsJoinedCompressedFilesAndRefusesDamagedOnes(String ending) throws IOException {
        Path packed = folder.resolve("data.jsonl." + ending);
        Command.pipe("[1,2]", "-t", jq("."), "-i", "-", "-o", packed);
        byte[] bytes = Files.readAllBytes(packed);

        Files.write(packed, bytes, StandardOpenOption.APPEND);
        assertThat(Command.run("-t", jq("."), "-i", packed).out()).isEqualTo("1\n2\n1\n2\n");
        Files.writeString(packed, "not compressed", StandardOpenOption.APPEND);
        assertThat(Command.run("-t", jq("."), "-i", packed).err()).startsWith("error: cannot read");
        Files.write(packed, Arrays.copyOf(bytes, bytes.length - 3));
        assertThat(Command.run("-t", jq("."), "-i", packed).err()).startsWith("error: cannot read");
    }

    @Test
    void aProjectWritesAllOrNothing() throws IOException {
        Path rules = file("project.yaml", PROJECT);
        Path out = Files.createDirectory(folder.resolve("out"));
        Path files = file("shop/fs.files.json", "[{\"n\":\"1\"}]");
        file("shop/users.json", "[{\"n\":\"x\"}]");
        file("shop/notes.txt", "");

        assertThat(Command.run("-t", rules, "-i", folder.resolve("shop"), "-o", out)
                        .status())
                .isEqualTo(1);
        assertThat(out).isEmptyDirectory();

        file("shop/users.json", "");
        Command run = Command.run("-t", rules, "-i", folder.resolve("shop/."), "-o", out, "-q");
        assertThat(run.err()).contains("warning", "notes.txt", "not copied");
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("fs.files.json", "users.json");
        assertThat(out.resolve("fs.files.json")).hasContent("[{\"n\":1}]");
        assertThat(out.resolve("users.json")).hasContent("[]");
        assertThat(Command.run("-t", rules, "-i", files, "-a", "shop.fs.files").out())
                .isEqualTo("[{\"n\":1}]");
    }

    @Test
    void aProjectChecksItsDirectoriesInOrder() throws IOException {
        Path rules = file("project.yaml", PROJECT);
        assertThat(Command.run("-t", rules, "-i", rules).err()).contains("the input of a project must be a directory");
        assertThat(Command.run("-t", rules, "-i", folder).err()).contains("needs an output directory");
        assertThat(Command.run("-t", rules, "-i", folder, "-o", file("plain", ""))
                        .err())
                .contains("the output of a project must be a directory");
    }

    @Test
    void jqSeesOnlyWhatTheFlagsLetIn() throws IOException {
        file("lib/twice.jq", "def twice: . * 2;");
        Path rules = jq("include \"twice\"; [$a, ($b.n | twice), ($ENV | keys)]");
        Command run = Command.pipe(
                "0",
                "-t",
                rules,
                "-i",
                "-",
                "--arg",
                "a",
                "@007",
                "--argjson",
                "b",
                "{\"n\":21}",
                "--env",
                "PATH",
                "-L",
                folder.resolve("lib"));
        assertThat(run.out()).as(run.err()).isEqualTo("[\"@007\",42,[\"PATH\"]]");
    }

    @Test
    void checksAndExplainsWithoutInput() throws IOException {
        Command check = Command.run("check", jq("map(nope) | nada"), file("good.yaml", BUCKET));
        assertThat(check.status()).isEqualTo(1);
        assertThat(check.err()).contains("jq.yaml, line 2, column 43", "jq.yaml, line 2, column 51");
        assertThat(shortened(check.out())).isEqualTo("good.yaml: no mistakes\n");
        assertThat(Command.run("explain", file("project.yaml", PROJECT)).out())
                .contains("shop.users:", "constant memory");
    }

    @Test
    void wrongFlagsExitWithTwo() throws IOException {
        assertThat(Command.run().status()).isEqualTo(2);
        assertThat(Command.run("check").status()).isEqualTo(2);
        assertThat(Command.run("-t", jq("."), "-i", "-", "--prety").err()).contains("--pretty");
        assertThat(Command.run("-t", jq("."), "-i", "-", "--threads", "0").status())
                .isEqualTo(2);
        assertThat(Command.run("-t", jq("."), "-i", "-", "--argjson", "a", "{").status())
                .isEqualTo(2);
        assertThat(Command.run("--version").out()).startsWith("remold ");
    }

    @Test
    void helpShowsWhatIsRequiredAndWhatElseThereIs() {
        assertThat(Command.run("load", "--help").out())
                .startsWith("Usage: remold load -i INPUT --db DATABASE [OPTIONS]\n")
                .contains("\nReading:\n");
        assertThat(Command.run("--help").out()).contains("\n  load        Loads a dump");
        assertThat(Command.run("chek", "r.yaml").err()).contains("unknown command \"chek\"", "did you mean \"check\"?");
        assertThat(Command.run("-i", "-", "--unmatched", "all").err()).contains("one of skip, copy, fail");
    }

    @Test
    void theManualListsEveryFlag() throws IOException {
        List<String> flags = Pattern.compile("--[a-z-]+")
                .matcher(Command.run("--help").out())
                .results()
                .map(flag -> flag.group())
                .toList();
        assertThat(flags).contains("--transformation");
        assertThat(Files.readString(Path.of("docs/command-line.md"))).contains(flags);
    }
}
