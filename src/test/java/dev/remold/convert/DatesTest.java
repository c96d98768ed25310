package dev.remold.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    private static final Converter TO_DATE = Calls.converter("to_datetime", null);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2021-11-09                            | 2021-11-09T00:00:00
            0001-01-01t00:00:00z                  | 0001-01-01T00:00:00+00:00
            2021-11-09 08:05:03,1234569           | 2021-11-09T08:05:03.123456
            2021-11-09T08:05:03.000-0800          | 2021-11-09T08:05:03-08:00
            2021-11-09T08                         | 2021-11-09T08:00:00
            2021/11/9 8:05 +02                    | 2021-11-09T08:05:00+02:00
            2021.11.09 3pm                        | 2021-11-09T15:00:00
            2021-Nov-09                           | 2021-11-09T00:00:00
            20211109                              | 2021-11-09T00:00:00
            202111090805                          | 2021-11-09T08:05:00
            20211109080503.5Z                     | 2021-11-09T08:05:03.500000+00:00
            20211109T080503+0530                  | 2021-11-09T08:05:03+05:30
            11/09/68                              | 2068-11-09T00:00:00
            11-09-69                              | 1969-11-09T00:00:00
            11.09.2021, 12:30 a.m.                | 2021-09-11T00:30:00
            12:30 PM 11/09/2021                   | 2021-11-09T12:30:00
            08:05:03 UTC 2021-11-09               | 2021-11-09T08:05:03+00:00
            Sept. 9, 2021                         | 2021-09-09T00:00:00
            09-NOV-21                             | 2021-11-09T00:00:00
            9Nov2021                              | 2021-11-09T00:00:00
            1 April 2021                          | 2021-04-01T00:00:00
            Monday, 1ST of march 2021 at 8:05 EST | 2021-03-01T08:05:00-05:00
            Tue Nov  9 08:05:03 CEST 2021         | 2021-11-09T08:05:03+02:00
            Tue Nov 09 08:05:03 +0000 2021        | 2021-11-09T08:05:03+00:00
            Nov 09 2021 08:05:03 GMT+0100 (Paris) | 2021-11-09T08:05:03+01:00
            2021-11-09 08:05 UTC+2                | 2021-11-09T08:05:00+02:00
            2021-11-09 08:05 GMT-3:30             | 2021-11-09T08:05:00-03:30
            2021-11-09 08:05:03 +0100 CET         | 2021-11-09T08:05:03+01:00
            05/Mar/2024:10:15:30 +0000            | 2024-03-05T10:15:30+00:00
            2020-W53-5                            | 2021-01-01T00:00:00
            2020-366T08:05                        | 2020-12-31T08:05:00
            2021-07-09T08:05[Europe/Paris]        | 2021-07-09T08:05:00+02:00
            2021-07-09T08:05Z[Europe/Paris]       | 2021-07-09T08:05:00+00:00
            """)
    void readsSpellings(String text, String iso) {
        assertThat(Calls.date(" " + text + "\n").textValue()).isEqualTo(iso);
        assertThat(Calls.date(text).textValue()).isEqualTo(iso);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "12",
                "0",
                "4.20",
                "10:15",
                "00:00:00",
                "March 2024",
                "Nov 9",
                "2021-11",
                "1636445103",
                "1636445103000",
                "1/2/3",
                "11/09/202",
                "2021 11 09",
                "2021-11/09",
                "2021-02-29",
                "31/02/2021",
                "13/13/2021",
                "0000-01-01",
                "2021-00-00",
                "0000-00-00 08:05",
                "2021-11-09T24:00:00",
                "2021-11-09T08:05:60",
                "2021-11-09 13:05 PM",
                "2021-11-09 0:30 PM",
                "2021-11-09 8:5",
                "2021-11-09 08:05.5",
                "2021-11-09T",
                "2021-11-09Z",
                "2021-11-09-05:00",
                "2021-11-09 -05:00",
                "Nov 9 2021 +0100",
                "2021-11-09 08:05 utc",
                "2021-11-09 08:05 IST",
                "2021-11-09T08:05:03+24:00",
                "2021-11-09T08:05:03+01:60",
                "2021-11-09 08:05 +0100 EST",
                "2021-11-09 08:05 EST+1",
                "2021-11-09 08:05 (Paris)",
                "2021-11-09 08:05[Mars/Base]",
                "2021-11-09 08:05 09:05",
                "Nov Dec 9 2021",
                "Nov 9 10 2021",
                "Nov 9 2021 2022",
                "2021-11-09 or so",
                "2021-W53-1",
                "2021-366",
                "٢٠٢١-١١-٠٩"
            })
    void refusesWhatIsIncompleteImpossibleOrUnknown(String text) {
        DataException refusal = catchThrowableOfType(DataException.class, () -> Calls.date(text));
        assertThat(refusal).hasMessageContaining(text);
        assertThat(refusal.isFatal()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "--",
                "—",
                "N/A",
                "na",
                "NULL",
                "None",
                " unknown",
                "Invalid Date",
                "0000-00-00",
                "00/00/0000",
                "00000000",
                "0000-00-00 00:00:00",
                "0000-00-00T00:00:00.000Z"
            })
    void placeholdersBecomeNull(String text) {
        assertThat(Calls.date(text).isNull()).isTrue();
        Calls.check(Calls.converter("to_unixtime", "{format: '%F', unit: s}"), new TextNode(text), "null");
    }

    @ParameterizedTest
    @CsvSource({
        "23/11/2021,{},dmy",
        "11.23.2021 08:05,{},mdy",
        "11/23/21,{order: dmy},mdy",
        "23.11.2021,{order: mdy},dmy"
    })
    void theOtherOrderStopsTheRun(String text, String options, String other) {
        Converter converter = Calls.converter("to_datetime", options);
        DataException refusal = catchThrowableOfType(DataException.class, () -> converter.convert(new TextNode(text)));
        assertThat(refusal.isFatal()).isTrue();
        assertThat(refusal).hasMessageContaining("{order: " + other + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            to_datetime | {order: dmy}          | "2021-01-02"              | "2021-01-02T00:00:00"
            to_datetime | {order: mdy}          | "01.02.2021"              | "2021-01-02T00:00:00"
            to_datetime | {zone: Europe/Berlin} | "2021-07-01 12:00"        | "2021-07-01T12:00:00+02:00"
            to_datetime | {zone: Europe/Berlin} | "2021-07-01T12:00:00Z"    | "2021-07-01T12:00:00+00:00"
            to_datetime | {zone: Europe/Berlin} | "1880-01-01"              | "1880-01-01T00:00:00+00:53:28"
            to_datetime | {}                    | "1880-01-01T00:00:00+00:53:28" | "1880-01-01T00:00:00+00:53:28"
            to_datetime | {zone: Europe/Berlin} | "2021-03-28T02:30:00"     | error: does not exist in Europe/Berlin
            to_datetime | {zone: Europe/Berlin} | "2021-10-31T02:30:00"     | error: at +02:00 and at +01:00
            to_unixtime | {zone: "+01:00"}      | "1970-01-01"              | -3600.0
            to_datetime | {}                    | 1636445103                | error: unit
            to_datetime | {}                    | "1636445103"              | error: unit
            to_datetime | {unit: s}             | "20211109"                | "1970-08-22T22:11:49+00:00"
            to_datetime | {unit: s}             | "2021-11-09"              | "2021-11-09T00:00:00"
            to_datetime | {unit: s}             | 1636445103.12             | "2021-11-09T08:05:03.120000+00:00"
            to_datetime | {unit: ms}            | -1                        | "1969-12-31T23:59:59.999000+00:00"
            to_datetime | {unit: s}             | 1636445103000             | error: {unit: ms}
            to_unixtime | {}                    | 99999999999               | 99999999999.0
            to_unixtime | {}                    | 100000000000              | error: without a unit
            to_unixtime | {}                    | true                      | 1.0
            to_unixtime | {unit: ms}            | 1636445103120             | 1636445103.12
            to_unixtime | {unit: ms}            | 1500.5                    | 1.5005
            to_unixtime | {}                    | "1969-12-31T23:59:59.25"  | -0.75
            to_unixtime | {}                    | "9999-12-31T23:59:59.5Z"  | 253402300799.5
            to_unixtime | {unit: s}             | {"$date": 1500}           | 1.5
            to_unixtime | {}                    | {"$date": {"$numberLong": "-2000"}} | -2.0
            to_unixtime | {format: "%d%m%Y"}    | {"$date": "1970-01-02"}   | 86400.0
            to_unixtime | {}                    | {"$date": null}           | null
            to_unixtime | {}                    | {"$date": 1, "note": "x"} | error: "$date" object
            to_unixtime | {}                    | {"$date": true}           | error: "$date" object
            to_datetime | {}                    | []                        | error: found the array
            to_datetime | {format: "%d/%b/%Y"}  | " 9/nov/2021 "            | "2021-11-09T00:00:00"
            to_datetime | {format: "%d/%b/%Y"}  | "9/Nov/21"                | error: in the format "%d/%b/%Y"
            to_datetime | {format: "%d/%b/%Y"}  | "31/Nov/2021"             | error: an existing date
            to_datetime | {format: "%d/%b/%Y"}  | "2021-11-09"              | error: in the format
            """)
    void followsOptions(String name, String options, String input, String expected) {
        Calls.check(Calls.converter(name, options), Json.parse(input), expected);
    }

    @Test
    void aZoneAlsoAppliesToADateFromAnEarlierRule() {
        Calls.check(Calls.converter("to_unixtime", "{zone: Asia/Tokyo}"), Calls.date("1970-01-01 09:00"), "0.0");
    }

    @Test
    void reportsEveryBadOption() {
        RuleException refusal = catchThrowableOfType(
                RuleException.class,
                () -> Calls.converter("to_datetime", "{order: ymd, zone: Europe/Berln, unit: us, format: '%m/%Y'}"));
        assertThat(refusal.diagnostics().stream().map(each -> each.setting().toString()))
                .containsExactly("[options, order]", "[options, zone]", "[options, unit]", "[options, format]");
        assertThat(refusal).hasMessageContaining("did you mean \"Europe/Berlin\"");
        assertThatThrownBy(() -> Calls.converter("to_datetime", "{format: '%F %I:%M'}"))
                .hasMessageContaining("add %p");
    }

    @Test
    void agreesWithJavaTime() {
        Random random = new Random(3);
        Converter toSeconds = Calls.converter("to_unixtime", null);
        for (int i = 0; i < 5000; i++) {
            long seconds = random.nextLong(-62_000_000_000L, 253_000_000_000L);
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(random.nextInt(-1080, 1080) * 60);
            OffsetDateTime date =
                    LocalDateTime.ofEpochSecond(seconds, 0, offset).atOffset(offset);
            JsonNode text = new TextNode(date.toString());
            assertThat(OffsetDateTime.parse(TO_DATE.convert(text).textValue())).isEqualTo(date);
            assertThat(toSeconds.convert(text).doubleValue()).isEqualTo((double) seconds);
        }
    }

    @Test
    void damagedTextIsReadAlikeByBothReadersOrRefused() {
        List<String> seeds = List.of(
                "2021-11-09T08:05:03.120+05:30",
                "2020-02-29 23:59:59Z",
                "2021-11-09",
                "Tue, 9th of Nov 2021 8:05 p.m. GMT+1 (x)",
                "2020-W53-5T0805",
                "11/09/21");
        String alphabet = "0123456789-+:.,/ TZW[(a";
        Random random = new Random(4);
        int quick = 0;
        for (int i = 0; i < 30_000; i++) {
            StringBuilder text = new StringBuilder(seeds.get(i % seeds.size()));
            int at = random.nextInt(text.length());
            text.replace(
                    at, at + random.nextInt(3), String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
            DateFields iso = IsoDates.read(text.toString());
            try {
                DateFields spelt =
                        new DateSpelling(new TextNode(text.toString()), DateSpelling.Order.BY_SEPARATOR).read();
                if (iso != null) {
                    quick++;
                    assertThat(spelt).as(text.toString()).isEqualTo(iso);
                }
            } catch (DataException e) {
                assertThat(iso).as(text.toString()).isNull();
            }
        }
        assertThat(quick).isGreaterThan(500);
    }
}
