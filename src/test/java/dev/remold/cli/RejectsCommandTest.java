package dev.remold.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.remold.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectsCommandTest {
    private static final String CAST = "bucket: {values: {rules: [{pointer: /n, transformer: builtins.int%s}]}}\n";
    private static final String STRICT = CAST.formatted("");
    private static final String LENIENT = CAST.formatted(", on_error: keep");

    @TempDir
    Path folder;

    private Path file(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content.replace('\'', '"'));
    }

    private Path rules(String body) throws IOException {
        return file("rules.yaml", "meta: {type: tikray-collection}\n" + body);
    }

    private Path rejects() {
        return folder.resolve("rejects.jsonl");
    }

    private List<String> rejected(String key) throws IOException {
        return Files.readAllLines(rejects()).stream()
                .map(line -> Json.parse(line).path(key).asText().replace('"', '\''))
                .toList();
    }

    private static String out(Command command) {
        return command.out().replace('"', '\'');
    }

    @Test
    void badRecordsGoAsideAndComeBack() throws IOException {
        Path input = file("in.jsonl", "{'n':'1'}\r\n\r\n{ 'n': 'x', 'k': 1.10 }\r\n{'n':\r\n{'n':'4'}\r\n");
        Path report = folder.resolve("report.json");
        Command first = Command.run("-t", rules(STRICT), "-i", input, "--rejects", rejects(), "--report", report, "-q");

        assertThat(first.status()).isEqualTo(3);
        assertThat(first.err()).contains("rejected 2 records");
        assertThat(out(first)).isEqualTo("{'n':1}\n{'n':4}\n");
        assertThat(rejected("text")).containsExactly("{ 'n': 'x', 'k': 1.10 }", "{'n':");
        assertThat(rejected("line")).containsExactly("3", "4");
        assertThat(rejected("field")).containsExactly("/n", "");
        assertThat(Json.write(Json.parse(Files.readString(report))).replace('"', '\''))
                .startsWith("{'read':4,'written':2,'filtered':0,'rejected':2,")
                .contains("'in':3,'out':2,'matched':3,'filtered':0,'rejected':1");

        assertThat(Command.run("-t", rules(LENIENT), "-i", rejects()).err()).contains("in.jsonl, line 4");
        Command again = Command.run("-t", rules(LENIENT), "-i", rejects(), "--rejects", folder.resolve("left.jsonl"));
        assertThat(out(again)).isEqualTo("{'n':'x','k':1.10}\n");
        assertThat(Files.readAllLines(folder.resolve("left.jsonl"))).hasSize(1);
    }

    /** A line as the first release wrote it. */
    @Test
    void formatOneOpensAndGoesOnBehindItsWrapper() throws IOException {
        String line =
                "{'remold_reject':1,'source':'in.json','line':1,'record':2,'rule':'r','cause':'c','after':['.rows'],'text':'{\\'n\\':\\'2\\'}'}\n";
        Path old = file("old.jsonl", "\uFEFF" + line);

        assertThat(out(Command.run("-t", rules("pre: {rules: [{type: jq, expression: .rows}]}\n" + STRICT), "-i", old)))
                .isEqualTo("{'n':2}\n");
        assertThat(Command.run("-t", rules(STRICT), "-i", old).err()).contains("has been through `.rows`");
        assertThat(out(Command.run("-i", old))).isEqualTo("{'n':'2'}\n");
        assertThat(out(Command.run("-i", old, "--from", "jsonl"))).isEqualTo(line);
    }

    @Test
    void aRecordThatFailsAfterASortIsNotSentThroughEarlierRulesAgain() throws IOException {
        String pre = "pre: {rules: [{type: jq, expression: 'map(.k += 1) | sort_by(.k)'}]}\n";
        Command.run(
                "-t",
                rules(pre + STRICT),
                "-i",
                file("in.json", "[{'k':5,'n':'x'},{'k':1,'n':1}]"),
                "--rejects",
                rejects());

        assertThat(out(Command.run("-t", rules(pre + LENIENT), "-i", rejects())))
                .isEqualTo("{'k':6,'n':'x'}\n");
    }

    @Test
    void theInnerLinesOfABrokenIndentedRecordAreNotRecords() throws IOException {
        String broken = "{\n  'a': oops,\n  'b': [\n    {'n': 7}\n  ]\n}";
        Command run = Command.run("-i", file("in.jsonl", broken + "\n{\n  'n': 2\n}\n"), "--rejects", rejects());

        assertThat(out(run)).isEqualTo("{'n':2}\n");
        assertThat(rejected("text")).containsExactly(broken);
    }

    @Test
    void bytesThatAreNotUtf8AreKept() throws IOException {
        Path input = Files.writeString(folder.resolve("in.jsonl"), "{\"a\":\"caf\u00e9\"}\n", ISO_8859_1);
        Command.run("-i", input, "--rejects", rejects());

        assertThat(rejected("text")).containsExactly("{'a':'caf\u00e9'}");
        assertThat(rejected("encoding")).containsExactly("latin-1");
    }

    @Test
    void tablesRejectOnReadingAndOnWriting() throws IOException {
        Command run = Command.run(
                "-i", file("in.csv", "a,b\n1,2\n3,4,5\n\0,6\n7,8\n"), "--to", "pg-copy", "--rejects", rejects());

        assertThat(run.out().lines()).containsExactly("1\t2", "7\t8");
        assertThat(rejected("text")).containsExactly("3,4,5", "{'a':'\\u0000','b':'6'}");
    }

    @Test
    void emptyRowsAtTheEndAreReportedOrRead() throws IOException {
        Path input = file("in.csv", "a,b\n1,2\n,\n,\n");

        assertThat(Command.run("-i", input, "-q").err()).contains("last 2 rows");
        assertThat(Command.run("-i", input, "--skip-last", "0").out().lines()).hasSize(3);
    }

    @Test
    void tooManyRejectsChangeNoFile() throws IOException {
        Path output = file("out.jsonl", "old");
        Command run = Command.run(
                "-i", file("in.jsonl", "x\ny\n1\n"), "-o", output, "--rejects", rejects(), "--max-rejects", 1);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("more than 1", "line 2");
        assertThat(output).hasContent("old");
        assertThat(rejects()).doesNotExist();
    }

    @Test
    void nothingPartialReplacesTheInput() throws IOException {
        Path input = file("in.jsonl", "1\n2\n");

        assertThat(Command.run("-i", input, "--rejects", input).err()).contains("would replace the input");
        assertThat(Command.run("-i", input, "--report", input).err()).contains("would replace the input");
        assertThat(Command.run("-i", input, "-o", folder, "--limit", 1).err()).contains("would replace the input");
        assertThat(Command.run("-i", input, "-o", rejects(), "--rejects", rejects())
                        .status())
                .isEqualTo(1);
        assertThat(Command.run("-i", input, "-o", input, "--limit", 1, "--diff").status())
                .isZero();
        assertThat(input).hasContent("1\n2\n");
    }

    @Test
    void aLoadRejectsWhatItsColumnsCannotHold() throws IOException {
        Path rules = rules("schema: {rules: [{pointer: /n, type: INTEGER}]}");
        Command run = Command.run(
                "load",
                "-t",
                rules,
                "-i",
                file("in.jsonl", "{'n':1}\n{'n':'x'}\n"),
                "--db",
                folder.resolve("a.sqlite"),
                "--rejects",
                rejects());

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("Loaded 1 row");
        assertThat(rejected("text")).containsExactly("{'n':'x'}");
    }

    @Test
    void aProfileSaysWhatItLeavesOut() throws IOException {
        Command run = Command.run("profile", "-i", file("in.jsonl", "{'n':1}\n{'n\n"), "--rejects", rejects());

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("rejected records: 1");
    }

    @Test
    void aPreviewShowsChangesAndReadsNoFurther() throws IOException {
        Path input = file("in.jsonl", "{'n':'1'}\n{'n':2}\n{}\nbroken\n");
        Path rules = rules("pre: {rules: [{type: jmes, expression: '[?n]'}]}\n" + STRICT);

        assertThat(out(Command.run("-t", rules, "-i", input, "--limit", 3, "--diff"))
                        .replace(input + ", ", ""))
                .isEqualTo("@ line 1, record 1\n- /n: '1'\n+ /n: 1\n@ line 3, record 3\n- {}\n");
        assertThat(out(Command.run(
                        "-t",
                        rules("pre: {rules: [{type: jq, expression: reverse}]}"),
                        "-i",
                        input,
                        "--limit",
                        2,
                        "--diff")))
                .endsWith("\n- /0/n: '1'\n+ /0/n: 2\n- /1/n: 2\n+ /1/n: '1'\n");
    }

    @Test
    void aProjectSharesOneRejectsFileAndDecidesOnOtherFiles() throws IOException {
        String project =
                "meta: {type: tikray-project}\ncollections:\n- address: {container: shop, name: a}\n  %1$s- address: {container: shop, name: b}\n  %1$s";
        Path rules = file("project.yaml", project.formatted(STRICT));
        Path shop = file("shop/a.jsonl", "{'n':'a'}\n").getParent();
        file("shop/b.jsonl", "{'n':'b'}\n");
        file("shop/notes.txt.gz", "as it is");
        Path out = Files.createDirectory(folder.resolve("out"));

        assertThat(Command.run("-t", rules, "-i", shop, "-o", out, "--unmatched", "fail")
                        .err())
                .contains("notes.txt.gz");
        assertThat(out).isEmptyDirectory();
        assertThat(Command.run("-t", rules, "-i", shop, "-o", out, "--unmatched", "copy", "--rejects", rejects())
                        .status())
                .isEqualTo(3);
        assertThat(out.resolve("notes.txt.gz")).hasContent("as it is");
        assertThat(out(Command.run(
                        "-t", file("project.yaml", project.formatted(LENIENT)), "-a", "shop.b", "-i", rejects())))
                .isEqualTo("{'n':'b'}\n");
        assertThat(Command.run("-t", rules(LENIENT), "-i", rejects()).err()).contains("several collections");
    }
}
