package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.CollectionProfile.Field;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
    static Source source(String text) {
        return Source.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "dump");
    }

    static Profile profile(String text) {
        return Profile.of(source(text), RunOptions.defaults());
    }

    private static CollectionProfile only(String text) {
        return profile(text).collections().get(0);
    }

    private static Field field(String text, String path) {
        return only(text).field(path).orElseThrow();
    }

    private static List<String> paths(CollectionProfile profile) {
        return profile.fields().stream().map(Field::path).toList();
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(joining("\n"));
    }

    @Test
    void reportsPresenceTypesRangesAndExamples() {
        CollectionProfile profile = only("""
                {"n": 5, "tags": ["a", "é\\n"], "a/b": {"c": true}}
                {"n": -1.50, "tags": []}
                {"n": 9007199254740993, "tags": null}
                {"n": 9007199254740992, "n": 9007199254740992}
                {"n": 5}
                {"n": 6}
                """);
        assertThat(profile.records()).isEqualTo(6);
        assertThat(paths(profile)).containsExactly("", "/n", "/tags", "/tags/*", "/a~1b", "/a~1b/c");
        Field numbers = profile.field("/n").orElseThrow();
        assertThat(numbers.conflicts()).isEmpty();
        assertThat(numbers.types())
                .containsExactly(
                        Map.entry(
                                "integer",
                                new CollectionProfile.Type(
                                        5,
                                        "5",
                                        "9007199254740993",
                                        -1,
                                        -1,
                                        List.of("5", "9007199254740993", "9007199254740992"))),
                        Map.entry(
                                "decimal", new CollectionProfile.Type(1, "-1.50", "-1.50", -1, -1, List.of("-1.50"))));
        Field tags = profile.field("/tags").orElseThrow();
        assertThat(tags.missing()).isEqualTo(3);
        assertThat(tags.types()).containsEntry("array", new CollectionProfile.Type(2, "", "", 0, 2, List.of()));
        assertThat(profile.field("/tags/*").orElseThrow().types())
                .containsEntry("text", new CollectionProfile.Type(2, "", "", 1, 3, List.of("\"a\"", "\"é\\n\"")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    integer text  | 0;-12;123456789012345678
                    decimal text  | 0.5;-12.50
                    boolean text  | true;false
                    ISO date text | 2020-02-29;2021-11-09T08:05:03Z;2021-11-09 08:05:03.123+01:00
                    date text     | 13/02/2020;2.1.2020 8:05;Nov 9, 2021;09-NOV-2021;1st of March 2021;2021/11/9
                    date text     | Tue Nov 9 08:05:03 EST 2021;Tue, 09 Nov 2021 08:05:03 GMT;2021-11-09T08:05;2021-1-9
                    text          | 007;+5;-0;12e3;1.;.5;-;1234567890123456789;True;1,5
                    text          | 2021-02-29;2021-11-09T25:00:00;31/31/2020;1.2.33;01/02/20;March 2024;10.0.0.1
                    text          | 12 Market Street;Marathon 2020;00/00/0000;09-NOV-21 10:00 +0100;555-12-1234
                    """)
    void tellsWhatTextSpells(String type, String texts) {
        for (String text : texts.split(";", -1)) {
            assertThat(field("[{\"a\":\"" + text + "\"}]", "/a").types())
                    .as(text)
                    .containsOnlyKeys(type);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    1, "n/a"                          | number or text
                    {}, []                            | object or array
                    [], "a", true                     | array or boolean or text
                    "1", "2.5", null                  | numbers as text
                    "1", "2", "n/a"                   | number text or other text
                    "true", "false"                   | booleans as text
                    "2020-01-01", "13.01.2020"        | dates as text
                    "2020-01-01", "2020-01-02", "tbd" | date text or other text
                    {"$numberLong": "1"}, 2           | Extended JSON
                    {"$oid": "xyz"}                   | broken Extended JSON
                    "a\\u0000"                        | NUL in text
                    1, 2.5, null                      |
                    "10115", "80331", "01067"         |
                    "1.10", "1.1"                     |
                    """)
    void findsConflicts(String values, String conflict) {
        assertThat(field("[{\"a\":[" + values + "]}]", "/a/*").conflicts().keySet())
                .isEqualTo(conflict == null ? Set.of() : Set.of(conflict));
    }

    @Test
    void findsKeysThatMakeBadColumns() {
        CollectionProfile profile = only("[{\"id\":1,\"ID\":2,\"\":3,\"\\ufeffa\":4,\"b \":5,\"می\\u200cرود\":6}, 7]");
        assertThat(profile.fields())
                .map(field -> String.join(",", field.conflicts().keySet()))
                .containsExactly(
                        "records that are not objects",
                        "",
                        "keys differ only in case",
                        "empty key",
                        "invisible characters in key",
                        "invisible characters in key",
                        "");
    }

    @Test
    void showsExtendedJsonAsTheMongoRuleGivesIt() {
        CollectionTransformation mongo = CollectionTransformation.fromYaml("pre: {rules: [{type: mongo}]}");
        for (String wrapper : List.of(
                "{\"$oid\":\"507D95d5719dbef170f15bf9\"}",
                "{\"$date\":\"2020-02-01T10:00:00Z\"}",
                "{\"$date\":\"2020-02-01T10:00:00.120Z\"}",
                "{\"$date\":\"2020-02-01T10:00:00.1+01:00\"}",
                "{\"$numberDecimal\":\"1.10\"}")) {
            String dump = "[" + wrapper + "]";
            assertThat(field(dump, "").types().values())
                    .containsExactlyElementsOf(
                            field(mongo.applyToJson(dump), "").types().values());
        }
    }

    @Test
    void foldsKeysThatAreIds() {
        for (int count : new int[] {60, 5000}) {
            CollectionProfile profile = only(lines(count, i -> "{\"by\":{\"u" + i + "\":{\"n\":" + i + "}}}"));
            assertThat(paths(profile)).containsExactly("", "/by", "/by/{key}", "/by/{key}/n");
            assertThat(profile.field("/by/{key}/n").orElseThrow().types())
                    .containsEntry(
                            "integer",
                            new CollectionProfile.Type(count, "0", "" + (count - 1), -1, -1, List.of("0", "1", "2")));
        }
    }

    @Test
    void listsColumnsThatAreYears() {
        String row =
                IntStream.range(1900, 2020).mapToObj(i -> "\"" + i + "\":1").collect(joining(",", "{", "}"));
        assertThat(only(lines(3, i -> row)).fields()).hasSize(121);
    }

    @Test
    void boundsThePathsOfNestedKeysAndCountsAllTheSame() {
        Random random = new Random(1);
        IntFunction<String> key = bound -> "{\"" + Integer.toString(random.nextInt(bound), 36) + "\":";
        CollectionProfile wide = only(lines(60_000, i -> key.apply(300) + key.apply(300) + key.apply(300) + "1}}}"));
        assertThat(paths(wide)).containsExactly("", "/{key}", "/{key}/{key}", "/{key}/{key}/{key}");
        assertThat(wide.fields()).allMatch(field -> field.count() == 60_000);

        CollectionProfile deep = only(lines(3000, i -> lines(40, j -> key.apply(2)) + "1" + "}".repeat(40)));
        assertThat(deep.fields())
                .hasSizeLessThan(20_000)
                .anyMatch(field -> field.note().contains("deeper"));
        assertThat(deep.records()).isEqualTo(3000);
    }

    @Test
    void dependsOnNeitherThreadsNorBatchesNorTheFormOfTheNodes() {
        CollectionTransformation rebuilding = CollectionTransformation.builder()
                .pre(MokshaTransformation.create().jmes("[*].merge(@)"))
                .build();
        for (int seed = 0; seed < 20; seed++) {
            String dump = new MessyRecords(seed).objects(200);
            String expected =
                    Profile.of(source(dump), RunOptions.defaults().threads(1)).toJson();
            RunOptions scattered = RunOptions.defaults().threads(4).limits(new Limits(1000, 1 << 20, 300));
            assertThat(Profile.of(source(dump), scattered).toJson()).isEqualTo(expected);
            assertThat(Profile.of(source(dump), rebuilding, scattered).toJson()).isEqualTo(expected);
        }
    }

    @Test
    void findsTheRecordsInAWrapperAndNamesTheRest() {
        for (int count : new int[] {20, 400_000}) {
            String records = lines(count, i -> "{\"n\":" + i + "}").replace('\n', ',');
            CollectionProfile profile =
                    only("\uFEFF{\"links\":[{}],\"the data\":{\"rows\":[" + records + "],\"next\":1},\"more\":[{}]}");
            assertThat(profile.records()).isEqualTo(count);
            assertThat(profile.recordsAt()).isEqualTo("/the data/rows");
            assertThat(profile.leftOut()).containsExactly("/links", "/the data/next", "/more");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {"items":[{"a":1}],"_id":1}                | 1
                    {"items":[{"a":1},{},{}]} {"items":[]}     | 2
                    {"users":[{"a":1}],"orders":[{"b":1}]}     | 1
                    {"tags":["a","b"]}                         | 1
                    []                                         | 0
                    """)
    void takesNoRecordForAWrapper(String dump, long records) {
        assertThat(only(dump).recordsAt()).isEmpty();
        assertThat(only(dump).records()).isEqualTo(records);
    }

    @Test
    void saysWhereTheInputIsBroken() {
        assertThatThrownBy(() -> profile("{\"rows\":[\n{\"a\":1},\n{\"a\":}]}"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("line 3");
    }

    @Test
    void noRenderingCanSteerATerminalOrABrowser() {
        String hostile = "\\u001b[2J\\u009b\\u202e\\r<script>\\\"%s";
        Profile profile = profile("[{\"" + hostile + "\":\"" + hostile + "\"},{\"" + hostile + "\":1}]");
        for (String text : List.of(profile.toTable(), profile.toJson(), profile.toHtml(), profile.suggestRules())) {
            assertThat(text).contains("\\u001b[2J\\u009b\\u202e\\r").doesNotContain("\u001b", "\u009b", "\u202e", "\r");
        }
        assertThat(profile.toHtml()).contains("&lt;script&gt;").doesNotContain("<script");
        assertThat(Json.parse(profile.toJson())
                        .at("/paths/1/types/text/examples/0")
                        .textValue())
                .isEqualTo(Json.parse('"' + hostile + '"').textValue());
    }

    @Test
    void cutsLongExamplesBetweenCharacters() {
        assertThat(field("[\"" + "€".repeat(1000) + "\"]", "").types())
                .containsEntry(
                        "text",
                        new CollectionProfile.Type(1, "", "", 3000, 3000, List.of('"' + "€".repeat(26) + "…\"")));
    }

    private static String members(int count, String value) {
        return IntStream.range(0, count)
                .mapToObj(i -> "\"field_"
                        + Integer.toString(i, 26)
                                .chars()
                                .mapToObj(c -> Character.toString('a' + Character.digit(c, 26)))
                                .collect(joining())
                        + "\":" + value)
                .collect(joining(",", "{", "}"));
    }

    @Test
    void listsUpTo20000Paths() {
        String most = members(200, members(99, "1"));
        assertThat(only(most).fields())
                .hasSize(1 + 20_000)
                .allMatch(field -> field.note().isEmpty());

        CollectionProfile more = only(most + "\n{\"another\":1}");
        assertThat(more.fields())
                .hasSizeLessThan(20_000)
                .anyMatch(field -> field.path().contains("{key}"));
        assertThat(more.records()).isEqualTo(2);
    }
}
