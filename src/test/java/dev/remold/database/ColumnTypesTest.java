package dev.remold.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.remold.LoadSummary;
import dev.remold.RunOptions;
import dev.remold.SqlDialect;
import dev.remold.json.Doubles;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTypesTest extends BothDatabases {
    private static final String TO_DATE = "bucket: {values: {rules: [{pointer: /v, transformer: to_datetime}]}}";

    /** Records with these values, separated by semicolons, as the field v. */
    private static String values(String values) {
        return "{'v':" + values.replace(";", "}\n{'v':") + "}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true;null                | BOOLEAN      | boolean          | 1;null                   | t;null
            1;-9223372036854775808   | INTEGER      | bigint           | 1;-9223372036854775808   |
            1;2.5                    | REAL         | double precision | 1.0;2.5                  | 1;2.5
            1;9223372036854775808    | DECIMAL_TEXT | numeric          | 1;9223372036854775808    |
            0.5;9007199254740993     | DECIMAL_TEXT | numeric          | 0.5;9007199254740993     |
            0.5;1000000000000000100  | DECIMAL_TEXT | numeric          | 0.5;1000000000000000100  |
            99999999999999.99        | DECIMAL_TEXT | numeric          | 99999999999999.99        |
            0.1234567890123456789    | DECIMAL_TEXT | numeric          | 0.1234567890123456789    |
            0.10000000000000001      | REAL         | numeric          | 0.1                      | 0.10000000000000001
            '007';'';'2020-01-02'    | TEXT         | text             | 007;;2020-01-02          |
            null                     | TEXT         | text             | null                     |
            1.10;'1.10';true         | JSON_TEXT    | jsonb            | 1.10;"1.10";true         |
            [12345678901234567890.1] | JSON_TEXT    | jsonb            | [12345678901234567890.1] |
            """)
    void aColumnHoldsAllItsValues(String values, String sqlite, String postgres, String stored, String inPostgres) {
        assertThat(types(load(values(values)))).containsExactly(db.either(sqlite, postgres));
        assertThat(String.join(";", db.rows("SELECT v FROM t")))
                .isEqualTo(db.either(stored, inPostgres == null ? stored : inPostgres));
    }

    @Test
    void theLastRecordCountsOnAnyNumberOfThreads() {
        String records = "{'a':1,'b':1}\n".repeat(50_000) + "{'c':true,'b':'x','a':0.5}";
        LoadSummary summary =
                db.load(NO_RULES, records, INTO_T.run(RunOptions.defaults().threads(4)));
        assertThat(types(summary))
                .isEqualTo(db.either(
                        List.of("REAL", "JSON_TEXT", "BOOLEAN"), List.of("double precision", "jsonb", "boolean")));
        assertThat(summary.warnings()).singleElement().asString().contains("\"b\" has values of several types");
        assertThat(db.rows("SELECT count(*), count(c), min(a) FROM t")).containsExactly("50001|1|0.5");
    }

    @Test
    void textSurvivesInTextAndJsonColumns() {
        List<String> pieces =
                List.of("\\", "N", ".", "\t", "\n", "\r", "\"", "'", "\u0001", "é", "😀", "u0000", " ", "?");
        Random random = new Random(1);
        List<String> texts = new ArrayList<>();
        StringBuilder records = new StringBuilder();
        for (int i = 0; i < 2000; i++) {
            String text =
                    random.ints(i % 5, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            String escaped = text.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining());
            texts.add(text);
            records.append("{'v':'" + escaped + "','j':['" + escaped + "']}\n");
        }
        load(records.toString());
        db.load(NO_RULES, records.toString(), APPEND);
        texts.addAll(List.copyOf(texts));
        assertThat(db.rows("SELECT v FROM t")).isEqualTo(texts);
        assertThat(db.rows("SELECT j ->> 0 FROM t")).isEqualTo(texts);
    }

    @Test
    void valuesLongerThanAMessageSurvive() {
        load(values("'" + "é".repeat(100_000) + "','j':['" + "x".repeat(200_000) + "'];'end'"));
        assertThat(db.rows("SELECT length(v), length(j ->> 0) FROM t")).containsExactly("100000|200000", "3|null");
    }

    @Test
    void mongoDatesAreTimestamps() {
        String dates = "{'$date':'2021-03-04T05:06:07.500Z'};{'$date':{'$numberLong':'-62135596800000'}}";
        assertThat(types(db.load("pre: {rules: [{type: mongo}]}", values(dates), INTO_T)))
                .containsExactly(db.either("TIMESTAMPTZ", "timestamptz"));
        assertThat(db.rows("SELECT v FROM t"))
                .isEqualTo(db.either(
                        List.of("2021-03-04T05:06:07.500Z", "0001-01-01T00:00:00.000Z"),
                        List.of("2021-03-04 05:06:07.5+00", "0001-01-01 00:00:00+00")));
    }

    @Test
    void doublesSurvive() {
        List<Double> doubles = new Random(1)
                .longs(2000)
                .mapToObj(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toList();
        load(values(doubles.stream().map(Doubles::toJson).collect(Collectors.joining(";"))));
        assertThat(db.query("SELECT v FROM t", row -> row.getDouble(1))).isEqualTo(doubles);
    }

    @Test
    void aColumnWithoutATypeTakesEachValueAsItIs() {
        assumeTrue(dialect == SqlDialect.SQLITE, "only SQLite has such columns");
        db.execute("CREATE TABLE t (v)");
        db.load(NO_RULES, values("'x';5;0.5;0.12345678901234567890123;true;[1]"), APPEND);
        assertThat(db.rows("SELECT quote(v) FROM t"))
                .containsExactly("'x'", "5", "0.5", "'0.12345678901234567890123'", "1", "'[1]'");
    }

    @Test
    void sqliteKeepsNulAndPostgresRefusesItWithItsPlace() {
        String records = "{'v':'ok'}\n{'j':[{'k':'a\\u0000b'}],'v':'a\\u0000b'}";
        if (dialect == SqlDialect.SQLITE) {
            load(records);
            assertThat(db.rows("SELECT hex(v) FROM t")).containsExactly("6F6B", "610062");
        } else {
            assertThatThrownBy(() -> load(records))
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll("NUL", "line 2", "/j/0/k");
            assertThatThrownBy(() -> load("{'j':{'\\u0000':1}}")).hasMessageContainingAll("NUL", "line 1");
            String made = "pre: {rules: [{type: jq, expression: 'map({j: [[0] | implode]})'}]}";
            assertThatThrownBy(() -> db.load(made, "{}", INTO_T)).hasMessageContainingAll("NUL", "/j/0");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            '2021-03-04 05:06:07.5'     | TIMESTAMP   | timestamp   | 2021-03-04T05:06:07.500000 | 2021-03-04 05:06:07.5
            '2021-03-04T05:06:07+02:00' | TIMESTAMPTZ | timestamptz | 2021-03-04T05:06:07+02:00  | 2021-03-04 03:06:07+00
            '2021-03-04T05:06:07Z';'2021-03-04' | TEXT | text | 2021-03-04T05:06:07+00:00 | 2021-03-04T05:06:07+00:00
            """)
    void datesThatARuleMadeAreTimestamps(String values, String sqlite, String postgres, String stored, String shown) {
        assertThat(types(db.load(TO_DATE, values(values), INTO_T))).containsExactly(db.either(sqlite, postgres));
        assertThat(db.rows("SELECT v FROM t").get(0)).isEqualTo(db.either(stored, shown));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            integer       | '12';3.0;1e3          | 12;3;1000                  |
            STRING        | 1.10;true;[1]         | 1.10;true;[1]              |
            DECIMAL(5, 2) | '123.40';1.5          | 123.40;1.5                 | 123.40;1.50
            DOUBLE        | '2.5'                 | 2.5                        |
            BOOLEAN       | 'TRUE';0              | 1;0                        | t;f
            JSON          | 'a'                   | "a"                        |
            DATE          | '2021-03-04T00:00:00' | 2021-03-04                 |
            TIME          | '05:06:07'            | 05:06:07                   |
            DATETIME      | '2021-03-04'          | 2021-03-04T00:00:00        | 2021-03-04 00:00:00
            DATETIME      | -0.5                  | 1969-12-31T23:59:59.500000+00:00 | 1969-12-31 23:59:59.5+00
            TIMESTAMP     | 1600000000            | 2020-09-13T12:26:40        | 2020-09-13 12:26:40
            TIMESTAMPTZ   | '2021-03-04 05:06:07' | 2021-03-04T05:06:07        | 2021-03-04 05:06:07+00
            """)
    void theSchemaOverridesAType(String type, String values, String stored, String inPostgres) {
        assertThat(db.load(schema("/v", type), values(values), INTO_T).warnings())
                .isEmpty();
        assertThat(String.join(";", db.rows("SELECT v FROM t")))
                .isEqualTo(db.either(stored, inPostgres == null ? stored : inPostgres));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INTEGER      | 1.5
            INTEGER      | '007'
            INTEGER      | 9223372036854775808
            INTEGER      | 1e999999
            INTEGER      | 1e-999999
            SMALLINT     | 40000
            DOUBLE       | 9007199254740993
            DOUBLE       | 1e400
            FLOAT4       | 16777217
            DECIMAL(5,2) | 1.234
            DECIMAL(5,2) | 1000
            VARCHAR(2)   | 'ab '
            BOOLEAN      | 2
            DATE         | '2021-03-04T05:06:07'
            DATE         | '2021-02-30'
            TIMESTAMP    | '2021-03-04T05:06:07+02:00'
            TIMESTAMP(0) | '2021-03-04T05:06:07.5'
            DATETIME     | '2021-03-04T05:06:07.1234567'
            DATETIME     | '03/04/2021'
            DATETIME     | 1600000000000
            """)
    void aDeclaredTypeBendsNothing(String type, String value) {
        assertThatThrownBy(() -> db.load(schema("/v", type), values("null;" + value), INTO_T))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("cannot hold", "line 2", "field:   /v");
        assertThat(db.tables()).isEmpty();
    }

    @Test
    void aDatetimeColumnDoesNotGuessAZone() {
        assertThatThrownBy(
                        () -> db.load(schema("/v", "DATETIME"), values("'2021-03-04T05:06:07Z';'2021-03-04'"), INTO_T))
                .hasMessageContaining("some have an offset");
    }

    @Test
    void anUnknownTypeNeverReachesSql() {
        assertThatThrownBy(() -> db.load(schema("/v", "text); drop table t"), "{}", INTO_T))
                .isInstanceOf(RuleException.class);
        assertThatThrownBy(() -> db.load(schema("/v", "INTEGR"), "{}", INTO_T))
                .hasMessageContaining("did you mean \"INTEGER\"");
    }

    @Test
    void aTypeThatFindsNoValueIsReported() {
        assertThat(db.load(schema("/a~1b", "DATE"), "{'v':1}", INTO_T).warnings())
                .singleElement()
                .asString()
                .contains("/a~1b, which no record has");
        assertThat(db.rows("SELECT \"a/b\" FROM t")).containsExactly("null");
        assertThat(db.load(schema("/v/w", "DATE"), "{'v':{'w':1}}", REPLACE).warnings())
                .singleElement()
                .asString()
                .contains("/v/w is not used");
    }
}
