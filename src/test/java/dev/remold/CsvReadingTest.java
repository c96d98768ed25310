package dev.remold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
    private static final String CLEAN = "[{\"id\":\"007\",\"name\":\"Zoë\"},{\"id\":\"8\",\"name\":\"a, \\\"b\\\"\"}]";

    private static String read(String csv, TableOptions how) {
        return Conversion.text(
                csv, Format.CSV, Format.JSON, RunOptions.defaults().table(how));
    }

    private static String read(String csv) {
        return read(csv, TableOptions.defaults());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n007,Zoë\n8,\"a, \"\"b\"\"\"\n",
                "\uFEFFid,name\r\n007,Zoë\r\n8,\"a, \"\"b\"\"\"",
                "id,name\r007,Zoë\r8,\"a, \"\"b\"\"\"\r",
                "\nid,name\n\n007,Zoë\n   \n8,\"a, \"\"b\"\"\"\n\n\n",
                "id;name\n007;Zoë\n8;\"a, \"\"b\"\"\"\n",
                "id\tname\n007\tZoë\n8\ta, \"b\"\n",
                "id|name\n007|Zoë\n8|a, \"b\"\n",
                "sep=;\r\nid;name\n007;Zoë\n8;a, \"b\"\n",
                "\"id\",\"name\"\n\"007\",\"Zoë\"\n\"8\",\"a, \"\"b\"\"\"\n",
                "id, name\n007, Zoë\n8, \"a, \"\"b\"\"\"\n",
                "id ,name \n007,Zoë\n8,\"a, \"\"b\"\"\"\n",
                "id,name,\n007,Zoë,\n8,\"a, \"\"b\"\"\",\n",
                "id,name\n007,Zoë,\n8,\"a, \"\"b\"\"\",,\n",
                "id,name\n007,Zoë\n8,\"a, \"\"b\"\"\"\n,\n,\n,\n"
            })
    void readsAFileHoweverItWasSaved(String csv) {
        assertThat(read(csv)).isEqualTo(CLEAN);
    }

    @Test
    void tellsNullFromTheEmptyString() {
        assertThat(read("a,b\n,\"\"\n,\n x ,\n,\n"))
                .isEqualTo(
                        "[{\"a\":null,\"b\":\"\"},{\"a\":null,\"b\":null},{\"a\":\" x \",\"b\":null},{\"a\":null,\"b\":null}]");
        assertThat(read("a\n1\n\n2\n")).isEqualTo("[{\"a\":\"1\"},{\"a\":null},{\"a\":\"2\"}]");
    }

    @Test
    void readsNothingFromAnEmptyFileOrAHeader() {
        assertThat(List.of(read(""), read("\n\n"), read("a,b"), read("a,b\n"))).containsOnly("[]");
    }

    @Test
    void keepsTheUnnamedIndexOfADataFrame() {
        assertThat(read(",a\n0,x\n")).isEqualTo("[{\"\":\"0\",\"a\":\"x\"}]");
    }

    @Test
    void takesStrayQuotesInTsvForText() {
        assertThat(Conversion.toJson("a\tb\n\"Weird Al\" Y\t5\"\n", Format.TSV))
                .isEqualTo("[{\"a\":\"\\\"Weird Al\\\" Y\",\"b\":\"5\\\"\"}]");
    }

    @Test
    void followsTheOptions() {
        TableOptions how = TableOptions.defaults();
        assertThat(read("A \"title\r\n\r\na;b,c\n1;2,3\n", how.skipLines(2).separator(';')))
                .isEqualTo("[{\"a\":\"1\",\"b,c\":\"2,3\"}]");
        assertThat(read("1;2,5;3\n", how.header(List.of("a", "b", "c"))))
                .isEqualTo("[{\"a\":\"1\",\"b\":\"2,5\",\"c\":\"3\"}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            Report~~a,b~1,2~3,4~     # title                          # --skip-lines 2
            Report~a;b~1;2~3;4~      # title                          # --skip-lines 1
            Report,,~,,~a,b,c~1,2,3~ # title                          # --skip-lines 2
            a;b,c~1;2,3~             # separated by ',' or by ';'     # --separator
            a,b,a~1,2,3~             # two columns named "a"          # line 1
            a,b~"1~1",2~3~           # 1 cell, and the header has 2   # line 4
            a,b~1,2~1,2~3,4,5~       # 3 cells, and the header has 2  # record 3
            a,,b~1,2,3~              # column 2 has a value           # line 2
            a,b~x,1~y,2~Total,3~,~,~ # looks like totals              # line 4
            a,b~,kg~x,1~             # looks like units               # line 2
            a,b~1,"2~3,4~            # never closed                   # line 2
            a,b~1,"2"x~              # after its closing quote        # line 2
            """)
    void namesWhatItCannotRead(String csv, String cause, String detail) {
        assertThatThrownBy(() -> read(csv.replace('~', '\n')))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(cause, detail);
    }

    @Test
    void readsOrLeavesOutTheLastRowsAsTold() {
        assertThat(read("a,b\nx,1\nTotal,1\n", TableOptions.defaults().skipLast(0)))
                .contains("Total");
        assertThat(List.of(read("a,b\nx,-\ntotal,1\n"), read("a,b\ntotal,kg\nx,1\n")))
                .allMatch(json -> json.contains("total"));
        RunOptions options =
                Conversion.anySplit(new Random(1)).table(TableOptions.defaults().skipLast(90));
        assertThat(Conversion.text(
                        "a,b\n" + "x,1\n".repeat(20_000) + "note\n".repeat(90), Format.CSV, Format.JSONL, options))
                .hasLineCount(20_000);
    }

    @Test
    void refusesOtherEncodings() {
        assertThatThrownBy(() -> Conversion.toJson("a,b\n1,Zoë\n".getBytes(ISO_8859_1), Format.CSV))
                .hasMessageContainingAll("not UTF-8", "line 2");
        assertThatThrownBy(
                        () -> Conversion.toJson("a,b\n".getBytes(java.nio.charset.StandardCharsets.UTF_16), Format.CSV))
                .hasMessageContaining("UTF-16");
        assertThat(read("a\n\uFFFD\n")).isEqualTo("[{\"a\":\"\uFFFD\"}]");
    }

    @Test
    void refusesARowPastTheLimit() {
        assertThatThrownBy(() -> Conversion.text(
                        "a,b\n1,2\n3,\"" + "x\n".repeat(900_000),
                        Format.CSV,
                        Format.JSON,
                        RunOptions.defaults().maxRecordMegabytes(1)))
                .hasMessageContainingAll("larger than 1 MB", "line 3");
    }

    @Property(tries = 40, seed = "1")
    void readsWhatFastCsvWritesInAnyBatches(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        StringWriter csv = new StringWriter();
        List<JsonNode> expected = new ArrayList<>();
        try (CsvWriter writer = CsvWriter.builder()
                .lineDelimiter(random.nextBoolean() ? LineDelimiter.CRLF : LineDelimiter.LF)
                .build(csv)) {
            writer.writeRecord("a", "b");
            // The first 64 kB are read in one piece.
            for (int i = 0; i < 300; i++) {
                String a = i == 0 ? "x".repeat(65_000) : cell(random);
                String b = cell(random);
                writer.writeRecord(a, b);
                expected.add(JsonObject.empty().with("a", TextNode.valueOf(a)).with("b", TextNode.valueOf(b)));
            }
        }
        assertThat(Conversion.text(csv.toString(), Format.CSV, Format.JSON, Conversion.anySplit(random)))
                .isEqualTo(Json.write(JsonArray.copyOf(expected)));
    }

    private static String cell(Random random) {
        List<String> pieces = List.of("x", "é", "😀", ",", "\"", "\n", "\r\n", "\r", " ", ";", "\\");
        return random.ints(1 + random.nextInt(6), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
    }
}
