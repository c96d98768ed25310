package dev.remold.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertersTest {
    private static final List<String> ODD_VALUES = List.of(
            "null",
            "true",
            "0",
            "-0",
            "-0.0",
            "1e400",
            "-1e400",
            "1e-400",
            "1e999999999",
            "1e-999999999",
            "0e999999999",
            "-9223372036854775808",
            "9".repeat(400),
            "\"\"",
            "\" \"",
            "\"-\"",
            "\".\"",
            "\"1e99999999999999\"",
            "\"1e-99999999999999\"",
            "\"😀\"",
            "\"[\"",
            "\"a: [\"",
            "[]",
            "{}",
            "[null,null]",
            "[[],{}]",
            "[1e400,-1e400]",
            "{\"$date\":1e400}",
            "{\"$date\":1e-999999999}",
            "{\"$date\":{\"$numberLong\":\"x\"}}",
            "{\"$date\":[]}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            builtins.int    | "42"                       | 42
            builtins.int    | " +1_000 "                 | 1000
            builtins.int    | "-007"                     | -7
            builtins.int    | "-0"                       | 0
            builtins.int    | "٤٢"                       | 42
            builtins.int    | "9223372036854775808"      | 9223372036854775808
            builtins.int    | -9.99                      | -9
            builtins.int    | 0.99999999999999999999     | 0
            builtins.int    | 1234567890123456789.5      | 1234567890123456789
            builtins.int    | 1e23                       | 100000000000000000000000
            builtins.int    | true                       | 1
            builtins.int    | null                       | null
            builtins.int    | "1.5"                      | error: to a float first
            builtins.int    | "1__0"                     | error: expected an integer
            builtins.int    | "_1"                       | error: expected an integer
            builtins.int    | "0x1f"                     | error: found the string "0x1f"
            builtins.int    | "-"                        | error: expected an integer
            builtins.int    | ""                         | error: expected an integer
            builtins.int    | [1]                        | error: found the array
            builtins.int    | 1e999999999                | error: too many digits
            builtins.float  | "19.95"                    | 19.95
            builtins.float  | "-7."                      | -7.0
            builtins.float  | " .5e1_0"                  | 5000000000.0
            builtins.float  | "-0"                       | -0.0
            builtins.float  | "1e23"                     | 1e+23
            builtins.float  | "0.1000000000000000000001" | 0.1
            builtins.float  | 9007199254740992           | 9007199254740992.0
            builtins.float  | false                      | 0.0
            builtins.float  | 9007199254740993           | error: cannot hold
            builtins.float  | "9007199254740993.0"       | error: cannot hold
            builtins.float  | "1e400"                    | error: too large
            builtins.float  | "1e-400"                   | error: too close to zero
            builtins.float  | "nan"                      | error: expected a number
            builtins.float  | "1.2.3"                    | error: expected a number
            builtins.float  | "1e"                       | error: expected a number
            builtins.float  | "."                        | error: expected a number
            builtins.float  | "1d"                       | error: expected a number
            builtins.str    | 0.00001                    | "1e-05"
            builtins.str    | 1234567890123456.78        | "1234567890123456.78"
            builtins.str    | [true, null]               | "[true,null]"
            builtins.str    | null                       | null
            builtins.bool   | null                       | false
            builtins.bool   | "x"                        | true
            builtins.bool   | 1e-400                     | true
            builtins.bool   | "OFF"                      | error: to_bool
            to_bool         | " Yes "                    | true
            to_bool         | "F"                        | false
            to_bool         | 1.0                        | true
            to_bool         | 0                          | false
            to_bool         | " "                        | null
            to_bool         | 2                          | error: found the number 2
            to_bool         | "maybe"                    | error: maybe
            to_bool         | []                         | error: found the array
            builtins.len    | "a😀"                      | 2
            builtins.len    | 5                          | error: expected a string
            builtins.abs    | -9223372036854775808       | 9223372036854775808
            builtins.abs    | -1234567890123456.78       | 1234567890123456.78
            builtins.abs    | -0.0                       | 0.0
            builtins.abs    | "1"                        | error: expected a number
            builtins.round  | 3.5                        | 4
            builtins.round  | -2.51                      | -3
            builtins.round  | 2.50000000000000000001     | 3
            math.floor      | -1e-400                    | -1
            math.ceil       | 1.00000000000000000001     | 2
            math.sqrt       | -1                         | error: not negative
            math.log10      | 0                          | error: above zero
            builtins.list   | "a😀"                      | ["a","😀"]
            builtins.sorted | ["😀", "�", "a"]           | ["a","�","😀"]
            builtins.sorted | [2, 1.0, true, 1]          | [1.0,true,1,2]
            builtins.sorted | [[null, 2], [null], [null, 1]] | [[null],[null,1],[null,2]]
            builtins.sorted | [1, "2"]                   | error: cannot compare
            builtins.sorted | [{}, {}]                   | error: cannot compare
            builtins.min    | [1.0, 1]                   | 1.0
            builtins.max    | {"a": 9, "b": 1}           | "b"
            builtins.max    | []                         | error: found none
            builtins.sum    | [9223372036854775807, true] | 9223372036854775808
            builtins.sum    | [1e100, 1, -1e100]         | 1.0
            builtins.sum    | []                         | 0
            builtins.sum    | [1e308, 1e308]             | error: too large
            builtins.sum    | [1, null]                  | error: only numbers
            json.loads      | "12345678901234567890.10"  | 12345678901234567890.10
            json.loads      | "NaN"                      | error: is not JSON
            json.loads      | 1                          | error: a string with JSON
            json.dumps      | null                       | "null"
            yaml.safe_load  | ""                         | null
            yaml.safe_load  | "[010, no]"                | [8,false]
            """)
    void converts(String name, String input, String expected) {
        Calls.check(Calls.converter(name, null), Json.parse(input), expected);
    }

    @Test
    void examplesHoldAndNamesAreFound() {
        for (ConverterType type : Converters.all()) {
            assertThat(Converters.find(type.name())).isEqualTo(type);
            type.aliases().forEach(alias -> assertThat(Converters.find(alias)).isEqualTo(type));
            assertThat(Json.parse(type.optionsSchema()).has("properties")).isTrue();
            type.example().ifPresent(example -> {
                JsonNode settings = Json.parse(example.settings());
                String given = settings.isEmpty()
                        ? null
                        : Json.write(JsonObject.of(settings).value(0));
                Calls.check(Calls.converter(type.name(), given), Json.parse(example.input()), example.output());
            });
        }
        assertThat(Converters.find("int")).isNull();
        assertThat(Converters.find("tikray.function.to_bool")).isNull();
    }

    @Test
    void argumentsAreRefusedWhereNoneAreTaken() {
        RuleException refusal =
                catchThrowableOfType(RuleException.class, () -> Calls.converter("builtins.round", "[2]"));
        assertThat(refusal.diagnostic().setting()).containsExactly("args");
        assertThat(refusal).hasMessageContaining("builtins.round takes no args");
    }

    @Test
    void oddValuesGiveWritableResultsOrDataErrors() {
        List<Converter> converters = new ArrayList<>(List.of(PlainConverter.values()));
        for (String options : List.of("{}", "{unit: s}", "{unit: ms, zone: Asia/Tokyo}", "{format: '%s'}")) {
            converters.add(Calls.converter("to_datetime", options));
            converters.add(Calls.converter("to_unixtime", options));
        }
        converters.add(Calls.converter("operator.itemgetter", "[-99999999999999999999]"));
        converters.add(value -> Arithmetic.round(value, Integer.MIN_VALUE));
        converters.add(value -> Arithmetic.round(value, Integer.MAX_VALUE));
        List<JsonNode> values = new ArrayList<>(List.of(new DoubleNode(Double.NaN), Calls.date("2021-11-09")));
        ODD_VALUES.forEach(text -> values.add(Json.parse(text)));
        for (Converter converter : converters) {
            for (JsonNode value : values) {
                try {
                    assertThat(Json.write(converter.convert(value))).isNotEmpty();
                } catch (DataException e) {
                    assertThat(e.isFatal()).isFalse();
                }
            }
        }
    }

    @Test
    void shortDecimalsAreReadAsTheNearestDouble() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            long digits = random.nextLong() / (long) Math.pow(10, 4 + random.nextInt(14));
            String text = BigDecimal.valueOf(digits, random.nextInt(16)).toPlainString();
            assertThat(Casts.toFloat(new TextNode(text)).doubleValue()).isEqualTo(Double.parseDouble(text));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -0x_fF | 16 | -255
            0b1    | 16 | 177
            0o17   | 8  | 15
            zz     | 36 | 1295
            2      | 2  | error: in base 2
            0x     | 16 | error: in base 16
            1      | 37 | error: from 2 to 36
            """)
    void readsOtherBases(String text, int base, String expected) {
        Calls.check(value -> Casts.toInt(value, base), new TextNode(text), expected);
    }

    @ParameterizedTest
    @CsvSource({
        "2.675,2,2.67",
        "0.125,2,0.12",
        "1250,-2,1200",
        "1350,-2,1400",
        "7,2,7",
        "55.5,-2,100.0",
        "-0.4,0,-0.0",
        "5,-9,0"
    })
    void roundsToDecimals(String number, int decimals, String expected) {
        Calls.check(value -> Arithmetic.round(value, decimals), Json.parse(number), expected);
    }

    @Test
    void booleansEqualNumbersAtEveryDepth() {
        JsonNode value = Json.parse("{\"a\":[1,0],\"b\":null}");
        assertThat(Comparison.equal(value, Json.parse("{\"b\":null,\"a\":[true,0.0]}")))
                .isTrue();
        assertThat(Comparison.equal(value, Json.parse("{\"c\":null,\"a\":[1,0]}")))
                .isFalse();
        assertThat(Comparison.equal(value, Json.parse("{\"b\":null,\"a\":[1,\"0\"]}")))
                .isFalse();
    }
}
