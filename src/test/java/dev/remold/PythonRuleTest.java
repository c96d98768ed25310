package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PythonRuleTest {
    private static final String LOOP = "def transform(records):\n  for d, i, r in records:\n    ";

    /** Yields the expression in the field "do" of each record, which saves starting an interpreter for each case. */
    private static final CollectionTransformation DRIVEN = python("""
            def transform(records):
              for d, i, r in records:
                yield eval(r["do"])
            """);

    @TempDir
    Path folder;

    private static CollectionTransformation python(String code) {
        return of(MokshaTransformation.create().python(code));
    }

    private static CollectionTransformation of(MokshaTransformation rules) {
        return CollectionTransformation.builder().pre(rules).build();
    }

    private static String second(String expression) {
        return "[{\"do\":\"d, i, r\"},{\"do\":\"" + expression + "\"},{\"do\":\"d, i, r\"}]";
    }

    @Test
    void theDefaultTransformChangesNoValueAndRoundTrips() {
        CollectionTransformation rules = python(LOOP + "yield (d, i, r)\n");
        String json = "[{\"b\":123456789012345678901234567890,\"a\":[0.1,0.10000000000000000001,1e400,null,true],"
                + "\"\":\"é😀\\u0000\"},{}]";
        assertThat(rules.applyToJson(json)).isEqualTo(json);
        assertThat(rules.applyToJson("[]")).isEqualTo("[]");
        assertThat(CollectionTransformation.fromYaml(rules.toYaml())).isEqualTo(rules);
    }

    @Test
    void keepsStateWithinARunAndCopiesWhatIsYielded() throws IOException {
        CollectionTransformation rules = python("""
                total = {"sum": 0}
                def transform(records):
                  yield "all", "first", total
                  for d, i, r in records:
                    total["sum"] += r["n"]
                  yield "all", "last", total
                """);
        Path file = Files.writeString(
                folder.resolve("n.jsonl"),
                IntStream.range(0, 60_000).mapToObj(n -> "{\"n\":" + n + "}\n").collect(Collectors.joining()));
        rules.run(file, file, RunOptions.defaults().threads(3));
        assertThat(file).hasContent("{\"sum\":0}\n{\"sum\":1799970000}\n");
        assertThat(IntStream.range(0, 2).parallel().mapToObj(n -> rules.applyToJson("[{\"n\":1}]")))
                .containsOnly("[{\"sum\":0},{\"sum\":1}]");
    }

    @Test
    void joinsDatasetsAndPassesIdsOn() throws IOException {
        Path out = Files.createDirectory(folder.resolve("out"));
        Files.writeString(folder.resolve("orders.jsonl"), "{\"by\":\"7\"}\n");
        Files.writeString(folder.resolve("users.csv"), "id,name\n7,Ann\n");
        MokshaTransformation rules =
                MokshaTransformation.create().python("""
                def transform(records):
                  names = {}
                  for d, i, r in records:
                    if d == "users":
                      names[str(r["id"])] = r["name"]
                    else:
                      yield d, "order " + i, {"by": names[r["by"]]}
                """).python(LOOP + "yield d, i, {**r, 'id': i}");
        ProjectTransformation.builder().stream(List.of("users", "orders"), rules)
                .build()
                .run(folder, out);
        assertThat(out.resolve("orders.jsonl")).hasContent("{\"by\":\"Ann\",\"id\":\"order 1\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            r['x']                       | KeyError: 'x', in line 3 of the Python code
            r                            | yield three values
            None                         | yield three values
            d, 5, r                      | a string as the yielded record_id
            d, i, None                   | a dict as the yielded record
            d, i, {'a': {1}}             | Python gave a set
            d, i, {'a': 'x' * 99999, 'b': object()} | JSON has no value of the type object
            __import__('sys').exit(3)    | SystemExit
            (f := lambda g: g(g))(f)     | RecursionError
            """)
    void aFailureNamesTheRecord(String expression, String message) {
        assertThatThrownBy(() -> DRIVEN.applyToJson(second(expression)))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(message, "\"2\" of the dataset \"input\"", "record 2");
    }

    @Test
    void hasNoFilesProcessesNetworkOrJava() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "text");
        String made = folder.resolve("made").toString().replace('\\', '/');
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (String attempt : List.of(
                    "open('" + secret.toString().replace('\\', '/') + "').read()",
                    "open('" + made + "', 'w').write('x')",
                    "1 / (__import__('os').system('touch " + made + "') == 0)",
                    "__import__('_socket').socket().connect(('127.0.0.1', " + server.getLocalPort() + "))",
                    "__import__('os').environ['PATH']",
                    "str(__import__('java').type('java.lang.System'))")) {
                assertThatThrownBy(() -> DRIVEN.applyToJson(second("d, i, {'got': " + attempt + "}")), attempt)
                        .hasMessageMatching(
                                "(?s).*(not permitted|not allowed|UnsupportedOperation|PermissionError|KeyError|No module).*");
            }
        }
        assertThat(Path.of(made)).doesNotExist();
    }

    @Test
    void theTimeLimitEndsAnEndlessLoop() {
        CollectionTransformation rules = of(MokshaTransformation.create()
                .add(MokshaRule.of("python", LOOP + "while r: pass\n    yield d, i, r")
                        .with("timeout", 2)));
        assertThatThrownBy(() -> rules.applyToJson("[{},{\"n\":1},{}]"))
                .hasMessageContainingAll("time limit of 2 s", "\"2\" of the dataset", "{\"n\":1}");
        assertThat(rules.applyToJson("[{}]")).isEqualTo("[{}]");
    }

    @Test
    void findsMistakesOnLoading() {
        assertThatThrownBy(() -> CollectionTransformation.fromYaml("""
                meta: {type: tikray-collection}
                pre:
                  rules:
                  - type: python
                    expression: |
                      def transform(records):
                        for d, i, r in records
                          yield d, i, r
                  - {type: python, expression: "def transfrom(records): pass"}
                  - {type: python, expression: "x", timeout: 0}
                """))
                .isInstanceOf(RuleException.class)
                .hasMessageContainingAll("SyntaxError", "line 7", "transform(records)", "line 9", "1 to 86400");
    }
}
