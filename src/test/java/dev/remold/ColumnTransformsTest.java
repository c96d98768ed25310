package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import dev.remold.convert.Arithmetic;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each line is a datatype, a transform, the source field, and the result or the words of the error. */
class ColumnTransformsTest {
    private static MokshaTransformation rules(String type, String transform) {
        return MokshaTransformation.create().columns(ColumnTable.named("t").column("a", type, transform));
    }

    static void check(String line) {
        String[] parts = line.split(" ¦ ", -1);
        MokshaTransformation rules = rules(parts[0], parts[1].equals("-") ? "" : parts[1]);
        JsonNode row = Json.parse("{\"a b\":\"3\",\"a\":" + parts[2] + "}");
        if (parts[3].startsWith("error ")) {
            assertThatThrownBy(() -> rules.apply(row))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining(parts[3].substring("error ".length()));
        } else {
            assertThat(Json.write(rules.apply(row).get("a"))).isEqualTo(parts[3]);
        }
    }

    static Stream<DynamicTest> each(String lines) {
        return lines.lines()
                .map(line -> DynamicTest.dynamicTest(
                        line, () -> assertThatCode(() -> check(line)).as(line).doesNotThrowAnyException()));
    }

    @TestFactory
    Stream<DynamicTest> datatypes() {
        return each("""
                int ¦ - ¦ " -1.9 " ¦ -1
                count ¦ - ¦ "1e3" ¦ 1000
                measure/int ¦ - ¦ true ¦ 1
                int/anything? ¦ - ¦ "9007199254740993.7" ¦ 9007199254740993
                int ¦ - ¦ "123456789012345678901234567890" ¦ 123456789012345678901234567890
                int ¦ - ¦ "" ¦ null
                int ¦ - ¦ "1,200" ¦ error cannot cast the string "1,200" to int
                int ¦ - ¦ "1e999999999" ¦ error too many digits
                int ¦ - ¦ [1] ¦ error cannot cast the array [1] to int
                long ¦ - ¦ "007" ¦ 7
                long ¦ - ¦ "1.9" ¦ error not spelt as an integer
                float ¦ - ¦ "2" ¦ 2.0
                float ¦ - ¦ "-0.0" ¦ -0.0
                float ¦ - ¦ "-236.12" ¦ -236.12
                float ¦ - ¦ "1.2.3" ¦ error not a number
                int ¦ - ¦ "-" ¦ error not a number
                date ¦ - ¦ "2020-03-04" ¦ "2020-03-04"
                datetime ¦ - ¦ "2020-03-04" ¦ "2020-03-04T00:00:00"
                datetime ¦ - ¦ "2020-03-04 08:05:03" ¦ "2020-03-04T08:05:03"
                ratio ¦ - ¦ "NaN" ¦ null
                float ¦ - ¦ "inf" ¦ error not a number
                float ¦ - ¦ 9007199254740993 ¦ error cannot hold
                pct ¦ - ¦ "12.5 %" ¦ 12.5
                rate ¦ - ¦ "1" ¦ 1.0
                proportion ¦ - ¦ "1.5" ¦ error above 1
                rate ¦ v / 100 ¦ 50 ¦ 0.5
                str ¦ - ¦ 0 ¦ "0"
                text ¦ - ¦ true ¦ "True"
                label ¦ - ¦ " x " ¦ " x "
                str ¦ - ¦ "" ¦ null
                date ¦ - ¦ "3/4/2020" ¦ "2020-03-04"
                date ¦ - ¦ 20200304 ¦ "2020-03-04"
                date ¦ - ¦ "n/a" ¦ error not a date
                date ¦ - ¦ "2020-02-30" ¦ error does not exist
                time ¦ - ¦ "8:05 pm" ¦ "20:05:00"
                time ¦ - ¦ "2020-03-04T08:05:03.25+01:00" ¦ "08:05:03.250000+01:00"
                time ¦ - ¦ "2020-03-04" ¦ error no time of day
                time ¦ - ¦ "08:05:03.000000001" ¦ "08:05:03.000000001"
                datetime ¦ - ¦ "3/4/2020 8:05:03.5 -0700" ¦ "2020-03-04T08:05:03.500000-07:00"
                datetime ¦ - ¦ "2020-03-04 08:05:03.123456789Z" ¦ "2020-03-04T08:05:03.123456789+00:00"
                """);
    }

    @TestFactory
    Stream<DynamicTest> stagesAndHandlers() {
        return each("""
                int ¦ ^row['a b'];v*2 ¦ 0 ¦ 6
                int ¦ ^row[0]|v*2 ¦ 0 ¦ 6
                int ¦ ; ;| v/2 ; v*2 ; ¦ 3 ¦ 3
                int ¦ v+1|v+row.a; v+row[0] ¦ 1 ¦ 6
                str ¦ v + ';|' + "^!" ¦ "x" ¦ "x;|^!"
                int ¦ v+1|v/0|v+5|!v*10; v+1 ¦ 1 ¦ 21
                int ¦ v/0; v+1; !7 ¦ 1 ¦ 7
                int ¦ ^row.gone; v+1; !'7' ¦ 1 ¦ 7
                int ¦ ^row.gone|!7; v+1 ¦ 1 ¦ 8
                int ¦ v/0|!v/0; v+1; !ignore ¦ 1 ¦ null
                int ¦ v/0; !v/0 ¦ 1 ¦ error by zero
                int ¦ v*2 ¦ null ¦ error the column "a" fails where v is null
                int ¦ ^row.gone ¦ 1 ¦ error the row has no field "gone"
                int ¦ ^row.get('gone', 4) ¦ 1 ¦ 4
                """);
    }

    @TestFactory
    Stream<DynamicTest> builtInFunctions() {
        return each("""
                str ¦ strip|upper ¦ " ab " ¦ "AB"
                str ¦ lower|title ¦ "AB CD" ¦ "Ab Cd"
                str ¦ upper ¦ null ¦ null
                int ¦ upper|clear_error ¦ "x" ¦ null
                int ¦ clear_error ¦ [1] ¦ null
                int ¦ clear_error ¦ "1" ¦ 1
                str ¦ nullify ¦ "  " ¦ null
                str ¦ null ¦ "x" ¦ null
                str ¦ empty_str|v + 'y' ¦ "x" ¦ "y"
                int ¦ row_number ¦ 5 ¦ 0
                str ¦ nan_is_none ¦ "nan" ¦ null
                int ¦ clean_int ¦ "1,200 000" ¦ 1200000
                int ¦ clean_int ¦ "x" ¦ error fails where v is the string "x"
                float ¦ clean_float ¦ "1,200.5" ¦ 1200.5
                int ¦ ^parse_int ¦ "2.5" ¦ 2
                int ¦ ^int(v) ¦ "3.5" ¦ 4
                str ¦ ^parse_int ¦ " " ¦ null
                str ¦ ^float(v) ¦ "2" ¦ "2.0"
                str ¦ ^str(v) ¦ null ¦ null
                str ¦ parse_str ¦ " x " ¦ "x"
                str ¦ parse_date ¦ "Mar 4, 2020" ¦ "2020-03-04"
                str ¦ parse_time ¦ "8:05" ¦ "08:05:00"
                str ¦ parse_datetime ¦ "x" ¦ error expected a date
                int ¦ robust_int ¦ "1,200" ¦ 1200
                float ¦ robust_float ¦ "x" ¦ null
                int ¦ int_n ¦ "1,200" ¦ null
                float ¦ float_n ¦ "x" ¦ null
                int ¦ int_d(v, -1) ¦ "x" ¦ -1
                float ¦ float_d(default=0.5) ¦ null ¦ 0.5
                datetime ¦ ^excel_dt_1900 ¦ "43894.75" ¦ "2020-03-04T18:00:00"
                date ¦ excel_dt_1900 ¦ 1 ¦ "1900-01-01"
                date ¦ excel_dt_1900 ¦ 60 ¦ error not the number of a day
                date ¦ excel_dt_1904 ¦ "1" ¦ "1904-01-02"
                int ¦ info|print_value ¦ 1 ¦ 1
                float ¦ round(v, 1) ¦ 2.25 ¦ 2.2
                float ¦ abs|round ¦ -2.6 ¦ 3.0
                int ¦ len ¦ [1, 2] ¦ 2
                """);
    }

    @TestFactory
    Stream<DynamicTest> expressions() {
        return each("""
                int ¦ 1 + v * 2 - (3 - 1) ¦ 4 ¦ 7
                str ¦ ^[v // 2, v % 2, -v ** 2, 2 ** -1, v / 2, 7.5 // -2, 1., 1_0] ¦ -7 ¦ "[-4,1,-49,0.5,-3.5,-4.0,1.0,10]"
                int ¦ v * v ¦ 10000000000 ¦ 100000000000000000000
                int ¦ 9 ** 9 ** 9 ¦ 1 ¦ error too large
                str ¦ v.strip().replace('a', 'b\\t').split()[-1][1:] ¦ " xay😀z " ¦ "😀z"
                str ¦ v.strip() ¦ null ¦ error null has no "strip"
                str ¦ 'none' if v is None else v ¦ null ¦ "none"
                str ¦ ^v >= 2 and v not in (3, 4) and not v == 5 ¦ 2 ¦ "True"
                str ¦ v or 'fallback' ¦ "" ¦ "fallback"
                int ¦ ^parse_date(v); v.year ¦ "3/4/2020" ¦ 2020
                int ¦ ^row.a['n'][0] ¦ {"n": [5]} ¦ 5
                """);
    }

    @TestFactory
    Stream<DynamicTest> expressionsForPython() {
        return each("""
                str ¦ f"{row.a}:{header_d}:{row_n}" ¦ "x" ¦ "x:a:0"
                str ¦ '%05d' % int(v) ¦ "41.5" ¦ "00042"
                int ¦ ^[clean_int(x) for x in v if isinstance(x, str)]; sum ¦ ["1,000", 5, "2"] ¦ 1002
                int ¦ max(int_d(default=7), 0) ¦ "x" ¦ 7
                int ¦ (v | 4)|v + 1 ¦ 1 ¦ 6
                date ¦ v.replace(day=1) ¦ "3/4/2020" ¦ "2020-03-01"
                float ¦ max(v * 1, 1e999) - 1e999 ¦ 1 ¦ null
                str ¦ v.ljust(3, '.'); !exception ¦ null ¦ "AttributeError: 'NoneType' object has no attribute 'ljust'"
                int ¦ max(clean_int(v), 0) ¦ "x" ¦ error cannot cast the string "x" to int
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
                    ^1|^2 ¦ one initializer at most
                    v; ^2 ¦ one initializer at most
                    !null; !null ¦ second handler
                    v; ! ¦ after !
                    len(v ¦ never closed
                    v + 'x ¦ never closed
                    (v] ¦ closes nothing
                    a * 2 ¦ write row.a
                    v + nothing(v) ¦ unknown name "nothing"
                    row.b ¦ the table has no column "b"
                    exception ¦ only a handler
                    len(v, v) ¦ it is len(v)
                    v + ¦ SyntaxError
                    [lowr(x) for x in v] ¦ did you mean "lower"?
                    f"{row.b}" ¦ the table has no column "b"
                    max(manager) ¦ cannot reach the manager
                    """)
    void mistakesAreFoundOnLoading(String transform, String words) {
        assertThatThrownBy(() -> rules("int", transform))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining(words);
    }

    @Test
    void roundingGoesByTheExactValueOfAFloat() {
        Random random = new Random(1);
        for (int i = 0; i < 100_000; i++) {
            int decimals = random.nextInt(9);
            double value = random.nextLong() % (1L << random.nextInt(50)) / Math.pow(10, decimals + 1);
            double exact = new BigDecimal(value)
                    .setScale(decimals, RoundingMode.HALF_EVEN)
                    .doubleValue();

            assertThat(Arithmetic.round(new DoubleNode(value), decimals).doubleValue())
                    .isEqualTo(Math.copySign(exact, value));
        }
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> rules("int", "(".repeat(5000) + "v" + ")".repeat(5000)))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("nested");
    }
}
