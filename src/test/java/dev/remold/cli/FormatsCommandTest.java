package dev.remold.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsCommandTest {
    private static final String RECORDS = "{\"id\":\"007\",\"name\":\"Zoë\"}\n{\"id\":\"8\",\"name\":null}\n";

    @TempDir
    Path folder;

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    private static void gzip(Path file, byte[] content) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(content);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "TSV", "parquet"})
    void eachTableFormatGoesBothWaysInEachCompression(String format) throws IOException {
        for (String compression : List.of("", ".gz", ".zst", ".bz2", ".xz")) {
            Path table = folder.resolve("a [*]." + format + compression);
            assertThat(Command.run("-i", file("in.json", RECORDS), "--jsonl", "-o", table)
                            .status())
                    .isZero();
            assertThat(Files.readString(table, ISO_8859_1)).doesNotContain("\"name\"");
            assertThat(Command.run("-i", table, "--jsonl").out()).isEqualTo(RECORDS);
        }
    }

    @Test
    void flagsNameTheFormatsOfStreams() {
        assertThat(Command.pipe(
                                "Title\n7;=1\nTotal;1\n",
                                "-i",
                                "-",
                                "--from",
                                "csv",
                                "--skip-lines",
                                1,
                                "--skip-last",
                                1,
                                "--header",
                                "a,b",
                                "--separator",
                                ";",
                                "--to",
                                "csv",
                                "--columns",
                                "b,a",
                                "--output-separator",
                                "tab",
                                "--cells",
                                "spreadsheet")
                        .out())
                .isEqualTo("b\ta\n'=1\t7\n");
        assertThat(Command.pipe(RECORDS, "-i", "-", "--to", "pg-copy").out()).isEqualTo("007\tZoë\n8\t\\N\n");
        assertThat(Command.pipe("", "-i", "-", "--separator", "ab").status()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in.json    | out.xlsx    | -q       | does not write .xlsx
            in.json    | out.XML.gz  | --jsonl  | does not write .xml
            in.json    | out.yaml    | -q       | does not write .yaml
            in.json    | out.csv     | --pretty | cannot be indented
            in.json    | out.csv     | -q       | --cells exact
            in.xlsx    | out.json    | -q       | does not read .xlsx
            in.pgcopy  | out.json    | -q       | does not read pg-copy
            in.parquet | out.json    | -q       | does not end as a Parquet file
            """)
    void refusesAndLeavesNoFile(String in, String out, String flag, String message) throws IOException {
        Command run = Command.run("-i", file(in, "{\"a\":\"=1\"}"), "-o", folder.resolve(out), flag);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains(message);
        assertThat(folder.toFile().list()).containsExactly(in);
    }

    @Test
    void aProjectTakesAMongodumpAndOtherFormats() throws IOException {
        Path shop = Files.createDirectory(folder.resolve("shop"));
        gzip(shop.resolve("a.bson.gz"), new byte[] {12, 0, 0, 0, 0x10, 'a', 0, 1, 0, 0, 0, 0});
        gzip(shop.resolve("a.metadata.json.gz"), "{}".getBytes(UTF_8));
        file("shop/prelude.json", "{}");
        file("shop/b.csv", "b\n2\n");
        gzip(shop.resolve("c.yml.gz"), "- c: 3\n".getBytes(UTF_8));
        String collections = Stream.of("a", "b", "c", "prelude")
                .map(name -> "{address: {container: shop, name: " + name + "}}")
                .collect(Collectors.joining(","));
        Path rules =
                file("project.yaml", "meta: {type: tikray-project, version: 1}\ncollections: [" + collections + "]");

        Path same = Files.createDirectory(folder.resolve("same"));
        Command run = Command.run("-t", rules, "-i", shop, "-o", same);
        assertThat(same.toFile().list()).as(run.err()).containsExactlyInAnyOrder("a.jsonl.gz", "b.csv", "c.json.gz");
        assertThat(Command.run("-i", same.resolve("a.jsonl.gz")).out()).isEqualTo("{\"a\":1}\n");

        Path parquet = Files.createDirectory(folder.resolve("parquet"));
        Command.run("-t", rules, "-i", shop, "-o", parquet, "--to", "parquet");
        assertThat(parquet.toFile().list()).containsExactlyInAnyOrder("a.parquet", "b.parquet", "c.parquet");
        assertThat(Command.run("-i", parquet.resolve("c.parquet")).out()).isEqualTo("{\"c\":3}\n");

        file("shop/b.tsv", "b\n4\n");
        assertThat(Command.run("-t", rules, "-i", shop, "-o", parquet, "--to", "parquet")
                        .err())
                .contains("two results", "b.parquet");
    }
}
