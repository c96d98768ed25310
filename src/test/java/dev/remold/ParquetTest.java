package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Ordering;
import dev.remold.json.RandomJson;
import dev.remold.spi.DataException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    private static byte[] write(String json) {
        return Conversion.bytes(json.getBytes(UTF_8), Format.JSON, Format.PARQUET, RunOptions.defaults());
    }

    private static String read(byte[] parquet) {
        return Conversion.toJson(parquet, Format.PARQUET);
    }

    private static String readSample(String name) throws IOException {
        return read(Files.readAllBytes(Path.of("src/test/resources/parquet", name + ".parquet")));
    }

    @Test
    void readsEveryTypeExactly() throws IOException {
        assertThat(readSample("duckdb-types")).isEqualTo("""
                [{"u8":255,"u32":4294967295,"u64":18446744073709551615,"f":0.1,"small":1.50,\
                "big":-1234567890123456789012.345,"d":"2024-02-29","ts":"1969-12-31T23:59:59.5",\
                "tz":"2023-12-31T22:00:00Z","ns":"2024-01-01T00:00:00.123456789","t":"01:02:03","b":"qg==",\
                "id":"123e4567-e89b-12d3-a456-426614174000","i":{"months":0,"days":3,"milliseconds":0},\
                "m":{"1":[1,2],"2":null},"s":{"q":[{"r":null}]},"j":{"a":1.0}}]""");
        assertThat(readSample("arrow-int96")).isEqualTo("[{\"t\":\"1960-01-02T03:04:05.000006\",\"h\":-1.5}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "zstd", "lz4", "v2"})
    void readsEveryCodecAndPageVersion(String kind) throws IOException {
        String expected = IntStream.range(0, 20)
                .mapToObj(i -> "{\"i\":" + i + ",\"l\":"
                        + (i % 3 == 0
                                ? "null"
                                : "[" + String.join(",", Collections.nCopies(i % 4, "{\"s\":\"é" + i + "\"}")) + "]")
                        + "}")
                .collect(Collectors.joining(",", "[", "]"));
        assertThat(readSample("arrow-" + kind)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -9223372036854775808     | 1       | -9223372036854775808     | 1
            1                        | 0.10    | 1.0                      | 0.1
            9007199254740993         | 0.5     | 9007199254740993.0       | 0.5
            -12345678901234567890123 | 1       | -12345678901234567890123 | 1
            0.12345678901234567891   | -2      | 0.12345678901234567891   | -2.00000000000000000000
            1e400                    | 1       | 1e400                    | 1
            1                        | "1"     | 1                        | "1"
            {}                       | null    | {}                       | null
            {"a":1}                  | {"b":2} | {"a":1,"b":null}         | {"a":null,"b":2}
            [[1],[],null]            | []      | [[1],[],null]            | []
            """)
    void choosesATypeThatHoldsBothValues(String one, String other, String oneRead, String otherRead) {
        assertThat(read(write("[{\"v\":" + one + "},{\"v\":" + other + "}]")))
                .isEqualTo("[{\"v\":" + oneRead + "},{\"v\":" + otherRead + "}]");
    }

    @Test
    void writesDatesThatRulesMadeAsTimestamps() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BucketTransformation.fromYaml("values: {rules: [{each: '/*', transformer: to_datetime}]}")
                .asCollection()
                .run(
                        Source.of(
                                new ByteArrayInputStream("{\"a\":\"1960-01-02T03:04:05.5+02:00\"}".getBytes(UTF_8)),
                                "in"),
                        Target.of(out, "out"),
                        RunOptions.defaults().to(Format.PARQUET));
        assertThat(read(out.toByteArray())).isEqualTo("[{\"a\":\"1960-01-02T01:04:05.5Z\"}]");
    }

    @Test
    void keepsWhatIsTooDeepOrTooWideAsJson() {
        String ids = IntStream.range(0, 1500)
                .mapToObj(i -> "{\"v\":{\"k" + i + "\":1}}")
                .collect(Collectors.joining(",", "[", "]"));
        String deep = "[" + "{\"a\":[".repeat(100) + "1" + "]}".repeat(100) + "]";
        for (String json : List.of(ids, deep, "[]")) {
            assertThat(read(write(json))).isEqualTo(json);
        }
    }

    @Test
    void writesSeveralRowGroupsInOrder() {
        String text = "x".repeat(1 << 20);
        String json = IntStream.range(0, 35)
                .mapToObj(i -> "{\"i\":" + i + ",\"s\":\"" + text + "\"}")
                .collect(Collectors.joining(",", "[", "]"));
        assertThat(read(write(json)).equals(json)).isTrue();
    }

    @Property(tries = 60, seed = "1")
    void everyValueSurvivesTheRoundTrip(@ForAll long seed) {
        Random random = new Random(seed);
        RandomJson json = new RandomJson(random, false);
        String records = IntStream.range(0, 1 + random.nextInt(6))
                .mapToObj(i -> "{\"o\":" + json.object(3) + ",\"l\":[" + json.object(2) + "," + json.object(2) + "]}")
                .collect(Collectors.joining(",", "[", "]"));
        byte[] parquet =
                Conversion.bytes(records.getBytes(UTF_8), Format.JSON, Format.PARQUET, Conversion.anySplit(random));
        assertThat(parquet).isEqualTo(write(records));
        assertSameButForNulls(Json.parse(records), Json.parse(read(parquet)));
    }

    private static void assertSameButForNulls(JsonNode written, JsonNode read) {
        if (written.isObject() && read.isObject()) {
            assertThat(List.of(JsonObject.of(read).names()))
                    .containsAll(List.of(JsonObject.of(written).names()));
            read.forEachEntry((name, value) ->
                    assertSameButForNulls(written.has(name) ? written.get(name) : NullNode.instance, value));
        } else if (written.isArray() && read.isArray()) {
            assertThat(read.size()).isEqualTo(written.size());
            IntStream.range(0, read.size()).forEach(i -> assertSameButForNulls(written.get(i), read.get(i)));
        } else {
            assertThat(Ordering.compare(written, read))
                    .as("%s and %s", written, read)
                    .isZero();
        }
    }

    @Test
    void anyDamagedByteGivesAResultOrAMessage() {
        byte[] whole = write("[{\"a\":[1,2],\"s\":\"x\"},{\"a\":[],\"s\":\"y\"}]");
        assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 1)))
                .hasMessageContaining("does not end as a Parquet file");
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x15;
            try {
                assertThat(Json.parse(read(damaged))).hasSize(2);
            } catch (DataException e) {
                assertThat(e.diagnostic().place().source()).isEqualTo("in");
            }
        }
    }

    private static String readUpToOneMegabyte(byte[] parquet) {
        return new String(
                Conversion.bytes(
                        parquet,
                        Format.PARQUET,
                        Format.JSON,
                        RunOptions.defaults().maxRecordMegabytes(1)),
                UTF_8);
    }

    @Test
    void aPageAndARowAreBoundedLikeARecord() {
        IntFunction<String> text = length -> "[{\"a\":\"" + "x".repeat(length) + "\"}]";
        IntFunction<String> zeros = count -> "[{\"a\":[0" + ",0".repeat(count - 1) + "]}]";
        for (String json : List.of(text.apply(999_900), zeros.apply(500_000))) {
            assertThat(readUpToOneMegabyte(write(json)).equals(json)).isTrue();
        }
        assertThatThrownBy(() -> readUpToOneMegabyte(write(text.apply(1_000_001))))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("a page of the column \"a\" is larger than 1 MB", "--max-record-mb");
        assertThatThrownBy(() -> readUpToOneMegabyte(write(zeros.apply(500_001))))
                .hasMessageContaining("a row is larger than 1 MB");
    }

    @ParameterizedTest
    @CsvSource({"true, larger than 256 MB", "false, more values than bytes"})
    void makesNoRoomForWhatAPageOnlyClaims(boolean claimsBytes, String message) throws IOException {
        byte[] file = write("[" + "{\"a\":\"a text that repeats\"},".repeat(99) + "{}]");
        int start = "PAR1".length();
        PageHeader header = Util.readPageHeader(new ByteArrayInputStream(file, start, file.length));
        if (claimsBytes) {
            header.uncompressed_page_size = Integer.MAX_VALUE;
        } else {
            header.dictionary_page_header.num_values = Integer.MAX_VALUE;
        }
        ByteArrayOutputStream claim = new ByteArrayOutputStream();
        Util.writePageHeader(header, claim);
        System.arraycopy(claim.toByteArray(), 0, file, start, claim.size());

        assertThatThrownBy(() -> read(file)).isInstanceOf(DataException.class).hasMessageContaining(message);
    }

    /** The converted type of the last column that one record gives, which must read back as it was. */
    private static ConvertedType lastColumnType(String record) throws IOException {
        byte[] file = write("[" + record + "]");
        assertThat(read(file)).isEqualTo("[" + record + "]");
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
        List<SchemaElement> schema =
                Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - length, length)).schema;
        return schema.get(schema.size() - 1).converted_type;
    }

    private static String members(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "\"k" + i + "\":\"x\"")
                .collect(Collectors.joining(",", "{", "}"));
    }

    @ParameterizedTest
    @CsvSource({"0, UTF8", "1, JSON"})
    void structsHave32LevelsAThousandKeysAndTwoThousandFields(int beyond, ConvertedType type) throws IOException {
        assertThat(lastColumnType("{\"a\":".repeat(32 + beyond) + "\"x\"" + "}".repeat(32 + beyond)))
                .isEqualTo(type);
        assertThat(lastColumnType("{\"a\":" + members(1000 + beyond) + "}")).isEqualTo(type);
        assertThat(lastColumnType("{\"a\":{\"b\":" + members(1000) + ",\"c\":" + members(998 + beyond) + "}}"))
                .isEqualTo(type);
    }
}
