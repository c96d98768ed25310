package dev.remold.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [upper]                 | "straße i"       | "STRASSE I"
            [lower]                 | "ΟΔΟΣ Σ IΣ'A"    | "οδος σ iσ'a"
            [lower]                 | "İ"              | "i̇"
            [title]                 | "it's ǆ ßa 1a"   | "It'S ǅ Ssa 1A"
            [capitalize]            | "ﬁNE DAY"        | "Fine day"
            [capitalize]            | "ᾲ"              | "Ὰͅ"
            [strip]                 | "\\u00a0a\\u001f" | "a"
            [strip, "😀x"]          | "x😀😁x"         | "😁"
            [lstrip, "0"]           | "0100"           | "100"
            [rstrip]                | " a "            | " a"
            [split]                 | "  a  b "        | ["a","b"]
            [split, null, 1]        | " a b  c "       | ["a","b  c "]
            [split, ";"]            | ""               | [""]
            [split, ";", 1]         | "a;;b"           | ["a",";b"]
            [rsplit, null, 1]       | " a b  c "       | [" a b","c"]
            [rsplit, aa]            | "😀aaa"          | ["😀a",""]
            [splitlines]            | "a\\r\\nb\\u2028\\n" | ["a","b",""]
            [splitlines, true]      | "a\\r\\nb"       | ["a\\r\\n","b"]
            [replace, "", "-"]      | "a😀"            | "-a-😀-"
            [replace, a, bb, 2]     | "aaa"            | "bbbba"
            [removeprefix, ab]      | "ababc"          | "abc"
            [removesuffix, x]       | "ab"             | "ab"
            [startswith, [x, b], 1] | "😀b"            | true
            [startswith, "", 3]     | "ab"             | false
            [endswith, a, 0, -1]    | "ab"             | true
            [count, aa]             | "aaaaa"          | 2
            [count, ""]             | "a😀"            | 3
            [zfill, 5]              | "-😀"            | "-000😀"
            [join, [a, b]]          | ", "             | "a, b"
            [join, ";"]             | ["a"]            | error: join in a jq rule
            [get, a, 5]             | {"a": null}      | null
            [get, b, [5]]           | {"a": 1}         | [5]
            [get, b]                | []               | error: expected an object
            [upper]                 | null             | null
            [upper]                 | 5                | error: a string for the method upper
            [isoformat]             | "2021-11-09"     | error: to_datetime
            """)
    void callsMethods(String args, String input, String expected) {
        Calls.check(Calls.converter("operator.methodcaller", args), Json.parse(input), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            operator.methodcaller | [isoformat]                    | "2021-11-09T08:05:03.120000+01:00"
            operator.methodcaller | [isoformat, " ", milliseconds] | "2021-11-09 08:05:03.120+01:00"
            operator.methodcaller | [isoformat, T, hours]          | "2021-11-09T08+01:00"
            operator.methodcaller | [strftime, "%-d %b %f %z %Z"]  | "9 Nov 120000 +0100 UTC+01:00"
            operator.methodcaller | [timestamp]                    | 1636441503.12
            operator.methodcaller | [date]                         | "2021-11-09"
            operator.methodcaller | [time]                         | "08:05:03.120000"
            operator.methodcaller | [weekday]                      | 1
            operator.methodcaller | [upper]                        | error: found the date 2021-11-09T08
            operator.attrgetter   | [year]                         | 2021
            operator.attrgetter   | [month, day, hour, minute, second, microsecond] | [11,9,8,5,3,120000]
            builtins.str          | []                             | "2021-11-09 08:05:03.120000+01:00"
            builtins.len          | []                             | error: make it text first
            json.dumps            | []                             | "\\"2021-11-09T08:05:03.120000+01:00\\""
            to_datetime           | []                             | "2021-11-09T08:05:03.120000+01:00"
            """)
    void aDateIsAValueOfItsOwn(String name, String args, String expected) {
        Calls.check(Calls.converter(name, args), Calls.date("2021-11-09T08:05:03.12+01:00"), expected);
    }

    @Test
    void halfADateLacksTheOtherHalf() {
        JsonNode whole = Calls.date("2021-11-09T08:05:03");
        JsonNode day = Calls.converter("operator.methodcaller", "[date]").convert(whole);
        JsonNode time = Calls.converter("operator.methodcaller", "[time]").convert(whole);
        Calls.check(Calls.converter("to_unixtime", null), day, "1636416000.0");
        Calls.check(Calls.converter("operator.attrgetter", "[hour]"), day, "error: expected a time of day");
        Calls.check(Calls.converter("operator.methodcaller", "[strftime, '%H']"), time, "\"08\"");
        Calls.check(Calls.converter("operator.methodcaller", "[strftime, '%F']"), time, "error: found the time");
        Calls.check(Calls.converter("to_datetime", null), time, "error: found the time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [a]     | {"a": null} | null
            [-1, 0] | "a😀"       | ["😀","a"]
            [1]     | [5, 6]      | 6
            [a]     | null        | null
            [-3]    | [5, 6]      | error: the index -3 is outside
            [b]     | {"a": 1}    | error: with the key "b"
            [0]     | {"0": 1}    | error: an array or a string
            ["0"]   | [1]         | error: expected an object
            """)
    void getsItems(String args, String input, String expected) {
        Calls.check(Calls.converter("operator.itemgetter", args), Json.parse(input), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            methodcaller | []                   | [args]    | needs args
            methodcaller | [stirp]              | [args, 0] | did you mean "strip"
            methodcaller | [upper, 1]           | [args]    | takes no arguments
            methodcaller | [replace, a]         | [args]    | takes 2 to 3 arguments
            methodcaller | [replace, a, 0]      | [args, 2] | put it in quotes
            methodcaller | [split, ""]          | [args, 1] | not empty
            methodcaller | [zfill, "5"]         | [args, 1] | expected an integer
            methodcaller | [zfill, 99999999999] | [args, 1] | at most
            methodcaller | [join, [1]]          | [args, 1] | a list of strings
            methodcaller | [strftime, "%Q"]     | [args, 1] | unknown date directive "%Q"
            methodcaller | [isoformat, T, days] | [args, 2] | expected auto
            itemgetter   | [a, 1.5]             | [args, 1] | a key or an index
            attrgetter   | [price]              | [args, 0] | use operator.itemgetter
            """)
    void refusesBadArgumentsOnLoading(String name, String args, String setting, String message) {
        RuleException refusal =
                catchThrowableOfType(RuleException.class, () -> Calls.converter("operator." + name, args));
        assertThat(refusal).hasMessageContaining(message);
        assertThat(refusal.diagnostic().setting()).hasToString(setting);
    }

    @Test
    void refusesToBuildAnAbsurdlyLongString() {
        String text = "a".repeat(100_000);
        assertThatThrownBy(() -> PythonText.replace(text, "a", text, -1)).isInstanceOf(DataException.class);
        assertThat(PythonText.replace(text, "a", text, 1)).hasSize(199_999);
    }
}
