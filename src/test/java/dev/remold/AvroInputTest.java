package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.io.Limits;
import dev.remold.io.avro.AvroRecords;
import dev.remold.io.avro.AvroSettings;
import dev.remold.spi.DataException;
import dev.remold.spi.InputOutputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroInputTest {
    private static final String NODE = """
            {"type":"record","name":"Node","namespace":"x","fields":[
              {"name":"id","type":"long"},
              {"name":"tags","type":{"type":"map","values":{"type":"array","items":["null","string"]}}},
              {"name":"kind","type":{"type":"enum","name":"Kind","symbols":["A","B"]}},
              {"name":"next","type":["null","Node"]}]}""";
    private static final String TWO_NODES = """
            {"id":9007199254740993,"tags":{"k":[{"string":"é"},null]},"kind":"B",\
            "next":{"x.Node":{"id":-1,"tags":{},"kind":"A","next":null}}}""";

    /** A file that the Avro library writes, from values in Avro's JSON encoding. */
    private static byte[] avro(String schemaText, String codec, List<String> values) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).setSyncInterval(200).create(schema, out, new byte[16]);
            for (String value : values) {
                writer.append(new GenericDatumReader<>(schema)
                        .read(null, DecoderFactory.get().jsonDecoder(schema, value)));
            }
        }
        return out.toByteArray();
    }

    @Test
    void unwrapsUnionsUnlessAskedForAvrosOwnEncoding() throws IOException {
        byte[] file = avro(NODE, "null", List.of(TWO_NODES));
        assertThat(Conversion.toJson(file, Format.AVRO)).isEqualTo("""
                [{"id":9007199254740993,"tags":{"k":["é",null]},"kind":"B","next":{"id":-1,"tags":{},"kind":"A","next":null}}]""");
        assertThat(Conversion.linesAndWarnings(
                        new AvroRecords(new ByteArrayInputStream(file), "in", AvroSettings.SIFTER, Limits.DEFAULT)))
                .isEqualTo(TWO_NODES + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "float"                                                          | 0.1        | 0.1
            "bytes"                                                          | "ÿA"       | "/0E="
            {"type":"fixed","name":"F","size":2}                             | "AB"       | "QUI="
            {"type":"bytes","logicalType":"decimal","precision":5,"scale":2} | "ÿ8"       | -2.00
            {"type":"int","logicalType":"date"}                              | -1         | "1969-12-31"
            {"type":"int","logicalType":"time-millis"}                       | 61001      | "00:01:01.001"
            {"type":"long","logicalType":"timestamp-micros"}                 | -1         | "1969-12-31T23:59:59.999999Z"
            {"type":"long","logicalType":"local-timestamp-millis"}           | 1000       | "1970-01-01T00:00:01"
            {"type":"long","logicalType":"unheard-of"}                       | 7          | 7
            {"type":"fixed","name":"U","size":16,"logicalType":"uuid"}       | "AAAABBCCDDEEEEEE" | "41414141-4242-4343-4444-454545454545"
            """)
    void appliesLogicalTypes(String schema, String stored, String json) throws IOException {
        assertThat(Conversion.toJson(avro(schema, "null", List.of(stored)), Format.AVRO))
                .isEqualTo("[" + json + "]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
    void readsEveryCodecInOrder(String codec) throws IOException {
        List<String> numbers = IntStream.range(0, 300).mapToObj(String::valueOf).toList();
        byte[] file = avro("\"int\"", codec, numbers);
        assertThat(Conversion.linesAndWarnings(
                                file, Format.AVRO, RunOptions.defaults().threads(3))
                        .lines())
                .containsExactlyElementsOf(numbers);
    }

    @Test
    void refusesAFileThatIsCutShort() throws IOException {
        int header = avro(NODE, "null", List.of()).length;
        byte[] file = avro(NODE, "null", List.of(TWO_NODES));
        assertThat(Conversion.toJson(Arrays.copyOf(file, header), Format.AVRO)).isEqualTo("[]");
        for (int length = header + 1; length < file.length; length++) {
            byte[] part = Arrays.copyOf(file, length);
            assertThatThrownBy(() -> Conversion.toJson(part, Format.AVRO)).hasMessageContaining("ends too early");
        }
        assertThatThrownBy(() -> Conversion.toJson("{}", Format.AVRO)).hasMessageContaining("not an Avro container");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "snappy"})
    void anyDamagedByteGivesAResultOrAMessage(String codec) throws IOException {
        byte[] whole = avro(NODE, codec, List.of(TWO_NODES, TWO_NODES));
        for (int at = 0; at < whole.length; at++) {
            for (int value : new int[] {1, 0x7E, 0xFF}) {
                byte[] damaged = whole.clone();
                damaged[at] = (byte) value;
                try {
                    assertThat(Conversion.toJson(damaged, Format.AVRO)).startsWith("[{");
                } catch (DataException | InputOutputException e) {
                    assertThat(e).hasMessageContaining("help:").hasMessageNotContaining("memory");
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard"})
    void aBlockIsBoundedLikeARecord(String codec) throws IOException {
        RunOptions options = RunOptions.defaults().maxRecordMegabytes(1);
        String text = "x".repeat(1_000_000 - 3); // Its length takes three bytes.
        byte[] below = avro("\"string\"", codec, List.of('"' + text + '"'));
        byte[] above = avro("\"string\"", codec, List.of('"' + text + "x\""));

        assertThat(Conversion.linesAndWarnings(below, Format.AVRO, options).equals('"' + text + "\"\n"))
                .isTrue();
        assertThatThrownBy(() -> Conversion.linesAndWarnings(above, Format.AVRO, options))
                .hasMessageContaining("--max-record-mb");
    }

    @Test
    void aValueNestsAsDeepAsTheRunAllows() throws IOException {
        byte[] file = avro(NODE, "null", List.of(TWO_NODES));

        assertThat(Conversion.linesAndWarnings(
                        file, Format.AVRO, RunOptions.defaults().maxDepth(3)))
                .contains("\"id\":-1");
        assertThatThrownBy(() -> Conversion.linesAndWarnings(
                        file, Format.AVRO, RunOptions.defaults().maxDepth(2)))
                .hasMessageContainingAll("more than 2 levels", "--max-depth");
    }

    @Test
    void aBlockHoldsAMillionItemsThatTakeNoBytes() throws IOException {
        String schema = "{\"type\":\"array\",\"items\":\"null\"}";
        int most = 1_000_000 + 2 * 4; // The block is a count in three bytes, and an end mark.
        String nulls = "null,".repeat(most - 1) + "null]";
        byte[] above = avro(schema, "null", List.of("[null," + nulls));

        assertThat(Conversion.toJson(avro(schema, "null", List.of("[" + nulls)), Format.AVRO)
                        .equals("[[" + nulls + "]"))
                .isTrue();
        assertThatThrownBy(() -> Conversion.toJson(above, Format.AVRO)).hasMessageContaining("more items");
    }
}
