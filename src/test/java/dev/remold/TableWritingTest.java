package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.RandomJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableWritingTest {
    private static final TableOptions EXACT = TableOptions.defaults().cells(TableOptions.Cells.EXACT);

    private static String write(String json, Format format, TableOptions how) {
        return Conversion.text(json, Format.JSON, format, RunOptions.defaults().table(how));
    }

    private static String write(String json, Format format) {
        return write(json, format, TableOptions.defaults());
    }

    @Test
    void writesTheUnionOfColumnsExactly() {
        String json = """
                [{}, {"a": 1.50, "b": ""}, {"c": {"x": ["y"]}, "a": null}, {"b": "p,\\"q\\"\\n", "a": 12345678901234567890123}]""";
        assertThat(write(json, Format.CSV))
                .isEqualTo(
                        "a,b,c\n,,\n1.50,\"\",\n,,\"{\"\"x\"\":[\"\"y\"\"]}\"\n12345678901234567890123,\"p,\"\"q\"\"\n\",\n");
        assertThat(write(json, Format.PG_COPY))
                .isEqualTo(
                        "\\N\t\\N\t\\N\n1.50\t\t\\N\n\\N\t\\N\t{\"x\":[\"y\"]}\n12345678901234567890123\tp,\"q\"\\n\t\\N\n");
    }

    @Test
    void escapesForPostgres() {
        assertThat(write("{\"a\": \"\\\\N\\t\\u0001\\\\\\\"\", \"b\": [\"\\n\"], \"c\": true}", Format.PG_COPY))
                .isEqualTo("\\\\N\\t\u0001\\\\\"\t[\"\\\\n\"]\ttrue\n");
        assertThatThrownBy(() -> write("{\"a\": \"\\u0000\"}", Format.PG_COPY)).hasMessageContainingAll("NUL", "/a");
    }

    @Test
    void writesOtherSeparators() {
        assertThat(write("{\"a\": \"x,y\", \"b\": \"\\t\"}", Format.TSV)).isEqualTo("a\tb\nx,y\t\"\t\"\n");
        assertThat(write("{\"a\": \"x,y\", \"b\": \";\"}", Format.CSV, EXACT.outputSeparator(';')))
                .isEqualTo("a;b\nx,y;\";\"\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"=1+1", "+SUM(A1)", "-2+3+cmd|' /C calc'!A0", "@LOG10(1)", "-Sheet1!A1", "\\t=1", "+T.DIST(1)"})
    void stopsAtAFormula(String cell) {
        for (String json : List.of("{\"a\": \"" + cell + "\"}", "{\"" + cell + "\": 1}")) {
            assertThatThrownBy(() -> write(json, Format.TSV))
                    .hasMessageContainingAll("--cells exact", "--cells spreadsheet");
            assertThat(write(json, Format.CSV, EXACT.cells(TableOptions.Cells.SPREADSHEET)))
                    .contains("'" + cell.replace("\\t", "\t"));
            assertThat(Conversion.toJson(write(json, Format.CSV, EXACT), Format.CSV))
                    .contains("\"" + cell + "\"");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"@ Thai", "+49 (30) 1234", "+49(30)1234", "-5", "-", "a=b", "- item (new)"})
    void leavesOrdinaryTextAlone(String cell) {
        assertThat(write("{\"a\": \"" + cell + "\"}", Format.CSV)).isEqualTo("a\n" + cell + "\n");
    }

    @Test
    void keepsToFixedColumns() {
        TableOptions fixed = EXACT.columns(List.of("b", "a"));
        assertThat(write("[{\"a\": 1}]", Format.CSV, fixed)).isEqualTo("b,a\n,1\n");
        assertThat(write("[]", Format.CSV, fixed)).isEqualTo("b,a\n");
        assertThatThrownBy(() -> write("[{\"c\": 1}]", Format.CSV, fixed)).hasMessageContaining("\"c\" is not among");
    }

    @Test
    void refusesWhatIsNoTable() {
        assertThat(write("[]", Format.CSV)).isEmpty();
        assertThatThrownBy(() -> write("[{\"a\": 1}, 2]", Format.CSV))
                .hasMessageContainingAll("must be an object", "record 2");
        assertThatThrownBy(() -> write("[{}]", Format.CSV)).hasMessageContaining("no column");
        String ids =
                IntStream.range(0, 17_000).mapToObj(i -> "\"k" + i + "\":1").collect(Collectors.joining(",", "{", "}"));
        assertThatThrownBy(() -> write(ids, Format.CSV)).hasMessageContaining("more than 16384 different fields");
    }

    @Property(tries = 60, seed = "1")
    void textSurvivesTheRoundTripInAnyBatches(@ForAll long seed) {
        Random random = new Random(seed);
        RandomJson json = new RandomJson(random, false);
        List<JsonNode> records = new ArrayList<>();
        Map<String, JsonNode> columns = new LinkedHashMap<>();
        for (int i = 0; i < 60; i++) {
            JsonObject record = JsonObject.empty();
            for (int field = 1 + random.nextInt(3); field > 0; field--) {
                String name =
                        List.of("k", "a,b", " c", "d;", "\"\n").get(random.nextInt(5)) + random.nextInt(1 + i / 15);
                record = record.with(name, Json.parse(json.string()));
                columns.put(name, NullNode.instance);
            }
            records.add(record);
        }
        Format format = random.nextBoolean() ? Format.CSV : Format.TSV;
        String lines = records.stream().map(Json::write).collect(Collectors.joining("\n"));
        String table = Conversion.text(
                lines, Format.JSONL, format, Conversion.anySplit(random).table(EXACT));
        JsonObject nulls = JsonObject.wrap(
                columns.keySet().toArray(new String[0]), columns.values().toArray(new JsonNode[0]));
        records.replaceAll(record ->
                JsonObject.builder().putAll(nulls).putAll(JsonObject.of(record)).build());
        assertThat(Conversion.toJson(table, format)).isEqualTo(Json.write(JsonArray.copyOf(records)));
    }
}
