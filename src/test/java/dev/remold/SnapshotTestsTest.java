package dev.remold;

import static dev.remold.SnapshotMode.CHECK;
import static dev.remold.SnapshotMode.CREATE;
import static dev.remold.SnapshotMode.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.spi.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTestsTest {
    private static final String NO_RULES = "meta: {type: tikray-collection}";

    @TempDir
    Path folder;

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    private List<String> run(SnapshotMode mode) {
        return SnapshotTests.run(folder, Environment.standard(), mode).stream()
                .map(result -> result.outcome() + " " + result.path().getFileName() + " " + result.details())
                .toList();
    }

    @Test
    void createsComparesAndUpdatesAsTheModeAllows() throws IOException {
        write("a/b/rules.yaml", NO_RULES);
        write("a/b/input.csv", "n\n1\n");
        write("a/b/input.csv~", "n\n0\n");
        write("a/b/input-doc.json", "{\"n\": 1}");

        assertThat(run(CHECK)).hasSize(2).allMatch(each -> each.matches("FAILED.*there is no snapshot.*"));
        assertThat(run(CREATE)).containsExactly("CREATED expected-doc.json []", "CREATED expected.jsonl []");
        assertThat(run(CHECK)).containsExactly("PASSED expected-doc.json []", "PASSED expected.jsonl []");

        write("a/b/input.csv", "n\n2\n");
        Files.delete(folder.resolve("a/b/input-doc.json"));
        assertThat(run(CREATE))
                .containsExactly(
                        "FAILED expected.jsonl [/0/n: expected \"1\", found \"2\"]",
                        "FAILED expected-doc.json [no input gives this result any more]");
        assertThat(run(UPDATE)).hasSize(2).allMatch(each -> each.startsWith("UPDATED"));
        assertThat(run(CHECK)).containsExactly("PASSED expected.jsonl []");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '\uFEFF{ "a": 1.0,  "b/": {"c": 1, "d": 2} }\r' | PASSED expected.jsonl []
            {"a":1,"b/":{"c":1,"d":2}}   | /0/a: expected 1, found 1.0
            {"a":1.0,"b/":{"c":1}}       | /0/b~1/d: expected nothing, found 2
            {"a":1.0,"b/":{"d":2,"c":1}} | /0/b~1: expected the keys ["d","c"], found ["c","d"]
            ''                           | records: expected 0, found 1
            <<<<<<< HEAD                 | cannot be read
            """)
    void comparesValuesDigitsAndOrderButNotLayout(String snapshot, String result) throws IOException {
        write("rules.yaml", NO_RULES);
        write("input.jsonl", "{\"a\":1.0,\"b/\":{\"c\":1,\"d\":2}}\n");
        write("expected.jsonl", snapshot + "\n");
        assertThat(run(CREATE)).singleElement().asString().contains(result);
    }

    @ParameterizedTest
    @ValueSource(strings = {"expected.csv", "expected.json", "expected.tsv"})
    void anEmptySnapshotChoosesTheFormat(String name) throws IOException {
        write("rules.yaml", NO_RULES);
        write("input.csv", "a,b\n1,2\n");
        write(name, "");
        assertThat(run(UPDATE)).singleElement().asString().startsWith("UPDATED " + name);
        assertThat(run(CHECK)).containsExactly("PASSED " + name + " []");
    }

    @Test
    void aProjectHasASnapshotForEachFile() throws IOException {
        write("rules.yaml", "meta: {type: tikray-project}\ncollections: [{address: {container: shop, name: input}}]");
        write("shop/input.jsonl", "{}\n");
        write("expected/gone.jsonl", "{}\n");
        assertThat(run(CREATE))
                .containsExactly("CREATED input.jsonl []", "FAILED gone.jsonl [no input gives this result any more]");
    }

    @Test
    void whatCannotRunFailsAndKeepsItsSnapshot() throws IOException {
        assertThatThrownBy(() -> run(UPDATE)).hasMessageContaining("there is no test");
        write("a/rules.yaml", NO_RULES);
        write("b/input.json", "[]");
        write("c/rules.yaml", NO_RULES + "\npree: {}");
        write("d/rules.yaml", NO_RULES);
        write("d/input.json", "[1,");
        Path kept = write("d/expected.json", "[1]");

        assertThat(run(UPDATE))
                .zipSatisfy(
                        List.of("there is no input", "no rules.yaml", "unknown key", "input.json, line 1"),
                        (result, part) ->
                                assertThat(result).startsWith("FAILED").contains(part));
        assertThat(kept).hasContent("[1]");
    }

    @Test
    void theTesterTakesCsvText() {
        RuleTester tester = RuleTester.ofRule("{type: jq, expression: 'map(.n |= tonumber)'}");
        Path snapshot = folder.resolve("snapshots/numbers.json");

        assertThat(tester.csv("n\n1\n").compare(snapshot, CREATE).outcome()).isEqualTo(SnapshotResult.Outcome.CREATED);
        tester.json("[{\"n\": \"1\"}]").assertMatchesSnapshot(snapshot);
        assertThatThrownBy(() -> tester.csv("n\n2\n").compare(snapshot, CREATE).assertPassed())
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("/0/n: expected 1, found 2");
        assertThat(tester.csv("n\nx\n").failure()).isPresent();
        assertThatThrownBy(() -> tester.csv("n\nx\n").compare(snapshot, UPDATE)).isInstanceOf(DataException.class);
    }
}
