package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.json.Json;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnsTest {
    static final class Functions {
        private Functions() {}

        public static long doubleit(double v) {
            return ((long) v) * 2;
        }

        public static long addtwo(long x) {
            return x + 2;
        }

        public static String where(
                long x, long row_n, Integer i_s, String header_s, int i_d, String header_d, Object pipe) {
            return x + " " + row_n + " " + i_s + " " + header_s + " " + i_d + " " + header_d + " " + pipe;
        }

        public static long total(long v, ObjectNode accumulator) {
            return accumulator
                    .put("sum", accumulator.path("sum").asLong() + v)
                    .get("sum")
                    .asLong();
        }

        public static String lookup(String v, Map<String, String> manager) {
            return manager.get(v);
        }

        public static String upper(JsonNode row) {
            return "own " + row;
        }

        public static String why(String exception) {
            return exception;
        }
    }

    private static final Environment ENVIRONMENT =
            Environment.standard().withFunctions(Functions.class).withManager(Map.of("de", "Germany"));
    private static final ColumnTable TABLE = ColumnTable.named("t");

    @TempDir
    Path folder;

    private static CollectionTransformation rules(ColumnTable table) {
        return CollectionTransformation.builder()
                .pre(MokshaTransformation.create(ENVIRONMENT).columns(table))
                .build();
    }

    /** Takes and gives JSON with single quotes. */
    private static String apply(ColumnTable table, String input) {
        return rules(table).applyToJson(input.replace('\'', '"')).replace('"', '\'');
    }

    private static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining(",", "[", "]"));
    }

    private Summary run(CollectionTransformation rules, String csv, RunOptions options) throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), csv);
        return rules.run(Source.of(input), Target.of(folder.resolve("out.jsonl")), options);
    }

    private List<String> written() throws IOException {
        return Files.readAllLines(folder.resolve("out.jsonl"));
    }

    @Test
    void allColumnsFinishAStageBeforeTheNext() {
        ColumnTable extable = TABLE.column("id", "int")
                .column("b", "int")
                .column("v1", "int", "^row.a")
                .column("v2", "int", "row.v1;doubleit")
                .column("v3", "int", "^row.a;doubleit");

        assertThat(apply(extable, rows(4, a -> "{'a':" + a + ",'b':" + 2 * a + "}")))
                .isEqualTo(rows(
                        4,
                        a -> "{'id':" + a + ",'b':" + 2 * a + ",'v1':" + a + ",'v2':" + 2 * a + ",'v3':" + 2 * a
                                + "}"));
        assertThat(apply(
                        extable.column("seen", "str", "[row.v1, row.v2, row.v3]; v + [row.v1, row.v2, row.v3]"),
                        "{'a':3,'b':6}"))
                .contains("[3,null,3,3,3,6]");
    }

    @ParameterizedTest
    @CsvSource({"^str(row.val_2), 2", "str(row.val_2), 1", "v;str(row.val_2), 2"})
    void aColumnSeesAnotherAsItsStageFindsIt(String transform, int factor) {
        ColumnTable foobar = TABLE.column("id", "int")
                .column("val_1", "int", "^row.a")
                .column("val_2", "int", "^row.b;doubleit")
                .column("val_3", "str", transform);

        assertThat(apply(foobar, rows(10, a -> "{'a':" + a + ",'b':" + a + "}")))
                .isEqualTo(rows(
                        10,
                        a -> "{'id':" + a + ",'val_1':" + a + ",'val_2':" + 2 * a + ",'val_3':'" + factor * a + "'}"));
    }

    @ParameterizedTest
    @CsvSource({
        "^row.a, 45",
        "^row.a;doubleit|doubleit, 180",
        "^row.a;row.c*2|doubleit, 180",
        "^row.a;row.c/3|doubleit, 24"
    })
    void segmentsChainWithinAStage(String transform, int sum) {
        assertThat(MokshaTransformation.create(ENVIRONMENT)
                        .columns(TABLE.column("c", "int", transform))
                        .jq("map(.c) | add")
                        .apply(Json.parse(rows(10, a -> "{\"a\":" + a + "}")))
                        .asInt())
                .isEqualTo(sum);
    }

    @Test
    void waitingColumnsRunInTableOrderAndSeeTheSourceToo() {
        ColumnTable table = TABLE.column("x", "int", "^row.y + row.a; v + row.a + row.x")
                .column("y", "int", "^row.a; doubleit")
                .column("z", "int", "^row.x");

        assertThat(apply(table, "[{'a':1},{'a':1,'x':7}]")).isEqualTo("[{'x':7,'y':2,'z':7},{'x':7,'y':2,'z':7}]");
        assertThatThrownBy(() -> apply(table.column("early", "int", "row.x"), "{'a':1}"))
                .hasMessageContaining("computed after this one");
    }

    @Test
    void onlyAFirstColumnNamedIdIsNumbered() {
        assertThat(apply(TABLE.column("id", "int"), "[{'id':7},{'id':null}]")).isEqualTo("[{'id':7},{'id':null}]");
        assertThat(apply(TABLE.column("n", "int").column("id", "int"), "[{}]")).isEqualTo("[{'n':null,'id':null}]");
    }

    @Test
    void rowsAreNumberedAsTheyReachTheTableOnAnyNumberOfThreads() throws IOException {
        String csv = IntStream.range(0, 200_000)
                .mapToObj(a -> a + ",padding\n")
                .collect(Collectors.joining("", "a,b\n", ""));
        for (String transform : List.of("^row.a", "^row.a; v + 0 * total(v)")) {
            MokshaTransformation rules = MokshaTransformation.create(ENVIRONMENT)
                    .jq("map(select(.a | tonumber % 2 == 0))")
                    .columns(TABLE.column("id", "int").column("n", "int", transform));

            run(
                    CollectionTransformation.builder().pre(rules).build(),
                    csv,
                    RunOptions.defaults().threads(4));

            assertThat(written())
                    .isEqualTo(IntStream.range(0, 100_000)
                            .mapToObj(id -> "{\"id\":" + id + ",\"n\":" + 2 * id + "}")
                            .toList());
        }
    }

    @Test
    void argumentsAreInjectedByName() {
        ColumnTable table = TABLE.column("a", "str", "^where(5)")
                .column("b", "str", "^where(addtwo(row.a))")
                .column("c", "str", "where(0, header_d='mine')")
                .column("d", "str", "^'de'; lookup")
                .column("e", "str", "^upper");

        assertThat(rules(table)
                        .apply(Json.parse("[{\"z\":0,\"a\":1},{\"z\":0,\"a\":1}]"))
                        .get(1))
                .map(JsonNode::asText)
                .containsExactly(
                        "5 1 1 a 0 a null",
                        "3 1 null null 1 b null",
                        "0 1 2 null 2 mine null",
                        "Germany",
                        "own {\"z\":0,\"a\":1}");
    }

    @Test
    void eachRunHasItsOwnAccumulator() {
        CollectionTransformation rules = rules(TABLE.column("a", "int", "total"));
        for (int run = 0; run < 2; run++) {
            assertThat(rules.applyToJson("[{\"a\":1},{\"a\":2}]")).isEqualTo("[{\"a\":1},{\"a\":3}]");
        }
    }

    @Test
    void numbersAndCountsKeysInTheSharedMaps() {
        ColumnTable table = TABLE.column("seen", "str", "^row.a in scratch")
                .column("key", "int", "^scratch.setdefault(row.a, len(scratch))")
                .column(
                        "n",
                        "int",
                        "^accumulator.update({row.a: accumulator.get(row.a, 0) + 1}) or accumulator[row.a]");

        assertThat(apply(table, "[{'a':'x'},{'a':'y'},{'a':'x'}]"))
                .isEqualTo(
                        "[{'seen':'False','key':0,'n':1},{'seen':'False','key':1,'n':1},{'seen':'True','key':0,'n':2}]");
        assertThatThrownBy(() -> apply(table, "[{'a':1}]")).hasMessageContaining("a string as the key");
    }

    @Test
    void pythonSharesTheAccumulatorAndWaitsForColumns() {
        ColumnTable table = TABLE.column("label", "str", "^f'{row.sum}!'")
                .column("sum", "int", "^row.a; total; accumulator.update(sum=max(v, 0) * 10) or v");

        assertThat(apply(table, "[{'a':1},{'a':2}]")).isEqualTo("[{'label':'1!','sum':1},{'label':'12!','sum':12}]");
        assertThatThrownBy(() -> rules(TABLE.column("a", "int", "max(total(v), len(accumulator))")))
                .hasMessageContaining("a copy of scratch and accumulator");
    }

    /** Listed in the jar of {@link #aFunctionCanComeFromAPlugin}. */
    public record Negate() implements ColumnFunction {
        @Override
        public String name() {
            return "negate";
        }

        @Override
        public List<String> parameters() {
            return List.of("v");
        }

        @Override
        public JsonNode call(List<JsonNode> arguments) {
            return IntNode.valueOf(-arguments.get(0).intValue());
        }
    }

    @Test
    void aFunctionCanComeFromAPlugin() throws IOException {
        Path jar = folder.resolve("negate.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("META-INF/services/" + ColumnFunction.class.getName()));
            out.write(Negate.class.getName().getBytes(UTF_8));
        }

        assertThat(MokshaTransformation.create(Environment.standard().withPlugins(jar))
                        .columns(TABLE.column("a", "int", "negate"))
                        .apply(Json.parse("{\"a\":1}")))
                .hasToString("{\"a\":-1}");
    }

    @Test
    void aFunctionCanBeALambda() {
        Environment environment = Environment.standard()
                .withFunction(ColumnFunction.of("check", List.of("header_d", "v"), arguments -> {
                    if (arguments.get(1).isNull()) {
                        throw new IllegalStateException("no value");
                    }
                    return arguments.get(0);
                }));
        MokshaTransformation rules =
                MokshaTransformation.create(environment).columns(TABLE.column("a", "str", "check"));

        assertThat(rules.apply(Json.parse("{\"a\":1}"))).hasToString("{\"a\":\"a\"}");
        assertThatThrownBy(() -> rules.apply(Json.parse("{}")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("check failed with java.lang.IllegalStateException: no value");
    }

    @Test
    void aMethodThatWouldLoseItsStateIsRefused() {
        Object copying = new Object() {
            @SuppressWarnings({"unused", "EffectivelyPrivate"})
            public int count(Map<String, Object> scratch) {
                return scratch.size();
            }
        };
        assertThatThrownBy(() -> Environment.standard().withFunctions(copying)).hasMessageContaining("ObjectNode");
    }

    @Test
    void aHandlerGetsTheFailure() {
        assertThat(apply(TABLE.column("a", "str", "1/0; !why"), "{}"))
                .isEqualTo("{'a':'cannot divide the number 1 by zero'}");
    }

    @Test
    void aFailedFinalCastIsABadRecordThatNoHandlerSees() throws IOException {
        CollectionTransformation rules = rules(TABLE.column("id", "int").column("a", "int", "strip; !ignore"));
        String csv = "a\n1\nx\n3\n";

        assertThatThrownBy(() -> run(rules, csv, RunOptions.defaults()))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(
                        "the column \"a\" cannot cast the string \"x\" to int: it is not a number",
                        "line 3, record 2",
                        "record:  {\"a\":\"x\"}");
        assertThat(run(rules, csv, RunOptions.defaults().rejects(folder.resolve("bad.jsonl")))
                        .rejected())
                .isOne();
        assertThat(written()).containsExactly("{\"id\":0,\"a\":1}", "{\"id\":2,\"a\":3}");

        rules(TABLE.column("id", "int").column("a", "str"))
                .run(folder.resolve("bad.jsonl"), folder.resolve("out.jsonl"));
        assertThat(written()).containsExactly("{\"id\":1,\"a\":\"x\"}");
    }

    @Test
    void setNullCollectsDistinctMessages() throws IOException {
        ColumnTable table = TABLE.column("a", "int")
                .column("t", "time")
                .column("seen", "int", "len(errors)")
                .setNullOnError();

        Summary summary = run(rules(table), "a,t\nx,8:05\nx,25:00\n3,8:05\n", RunOptions.defaults());

        assertThat(written()).first().isEqualTo("{\"a\":null,\"t\":\"08:05:00\",\"seen\":0}");
        assertThat(written()).last().isEqualTo("{\"a\":3,\"t\":\"08:05:00\",\"seen\":2}");
        assertThat(summary.rules().get(0).setNull()).isEqualTo(3);
        assertThat(summary.rules().get(0).errors())
                .containsOnlyKeys("a", "t")
                .containsEntry("a", Set.of("the column \"a\" cannot cast the string \"x\" to int: it is not a number"));
        assertThat(summary.warnings()).hasSize(2);
    }

    @Test
    void theMessagesKeptAreTheFirstOnAnyNumberOfThreads() throws IOException {
        String csv =
                IntStream.range(0, 100_000).mapToObj(a -> "x" + a + "\n").collect(Collectors.joining("", "a\n", ""));

        Summary summary = run(
                rules(TABLE.column("a", "int").setNullOnError()),
                csv,
                RunOptions.defaults().threads(4));

        assertThat(summary.rules().get(0).setNull()).isEqualTo(100_000);
        assertThat(summary.rules().get(0).errors().get("a"))
                .map(message -> message.replaceAll("\\D", ""))
                .containsExactly("0", "1", "2", "3", "4", "5", "6", "7", "8", "9");
    }

    @Test
    void moreThanFiftyMessagesEndTheRunCountingTenForEachColumn() {
        ColumnTable five = TABLE.setNullOnError();
        for (int i = 0; i < 5; i++) {
            five = five.column("c" + i, "int", "^row.a");
        }
        ColumnTable six = five.column("last", "int", "^'x'");
        String input = rows(100, a -> "{'a':'x" + a + "'}");

        assertThat(apply(five, input)).doesNotContain("x");
        assertThatThrownBy(() -> apply(six, input)).hasMessageContaining("more than 50 different values");
    }

    @Test
    void aColumnThatNoRecordHasIsWarnedOf() throws IOException {
        assertThat(run(rules(TABLE.column("a", "int").column("nmae", "str")), "a,name\n1,x\n", RunOptions.defaults())
                        .warnings())
                .hasSize(1);
    }

    @Test
    void aDateInTheOtherOrderEndsTheRunWhateverTheSettings() {
        ColumnTable table = TABLE.column("a", "date", "v; !ignore").setNullOnError();

        assertThatThrownBy(() -> apply(table, "{'a':'13/4/2020'}")).hasMessageContaining("date_order");
        assertThat(apply(table.dayFirst(), "{'a':'3/4/2020'}")).isEqualTo("{'a':'2020-04-03'}");
    }

    @Test
    void roundTripsThroughYaml() {
        CollectionTransformation rules = rules(TABLE.function("twice", "v * 2")
                .function("four", "twice(twice())")
                .column("a", "int", "!ignore")
                .column("b", "int?", "^row['a']; four")
                .dayFirst()
                .setNullOnError());

        CollectionTransformation loaded = CollectionTransformation.fromYaml(rules.toYaml());

        assertThat(loaded).isEqualTo(rules);
        assertThat(loaded.applyToJson("[{\"a\":\"3\"}]")).isEqualTo("[{\"a\":3,\"b\":12}]");
    }

    @Test
    void allMistakesAreReportedAtTheirLines() {
        String yaml = """
                pre:
                  rules:
                  - type: columns
                    columns:
                    - {name: a, valuetype: flaot}
                    - {name: b, valuetype: int, transform: strip|lowr}
                    - {name: a, datatype: int}
                """;

        assertThatThrownBy(() -> CollectionTransformation.fromYaml(yaml))
                .isInstanceOfSatisfying(
                        RuleException.class,
                        e -> assertThat(e.diagnostics())
                                .map(each -> each.place().line() + " " + each.help())
                                .containsExactly(
                                        "5 did you mean \"float\"?",
                                        "6 did you mean \"lower\"?",
                                        "7 rename or remove one of them"));
    }
}
