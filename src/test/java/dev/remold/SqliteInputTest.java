package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.io.Limits;
import dev.remold.io.sql.SqliteRecords;
import dev.remold.io.sql.SqliteSettings;
import dev.remold.spi.InputOutputException;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteInputTest {
    @TempDir
    Path folder;

    private Path database(String script) throws SQLException {
        Path file = folder.resolve("my shop #1.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
        return file;
    }

    private static String read(Path file, RunOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Conversion.NO_RULES.run(Source.of(file), Target.of(out, "out"), options);
        return out.toString(UTF_8);
    }

    private static String read(Path file, Selection selection) {
        return read(file, RunOptions.defaults().select(selection));
    }

    @Test
    void readsTheOnlyTableWithItsTypesOrAsText() throws Exception {
        Path file = database("""
                CREATE TABLE t(id INTEGER PRIMARY KEY AUTOINCREMENT, r, s, b, n);
                INSERT INTO t VALUES (9007199254740993, 0.1, '007 é' || char(65533, 128512), x'ff00', NULL)""");
        String typed = "{\"id\":9007199254740993,\"r\":0.1,\"s\":\"007 é\uFFFD😀\",\"b\":\"/wA=\",\"n\":null}\n";
        assertThat(read(file, RunOptions.defaults())).isEqualTo(typed);
        assertThat(Conversion.linesAndWarnings(Files.readAllBytes(file), Format.SQLITE, RunOptions.defaults()))
                .isEqualTo(typed);
        try (SqliteRecords text = SqliteRecords.open(
                file, "in", SqliteSettings.sifter("select id, r, b, n from t; -- all"), Limits.DEFAULT)) {
            assertThat(Conversion.linesAndWarnings(text))
                    .isEqualTo("{\"id\":\"9007199254740993\",\"r\":\"0.1\",\"b\":\"0xff00\"}\n");
        }
    }

    @Test
    void neverGuessesAmongTables() throws Exception {
        Path file = database("""
                CREATE TABLE a(x); CREATE TABLE "b""; c"(y); CREATE VIEW v AS SELECT 3 AS z;
                INSERT INTO "b""; c" VALUES (2)""");
        assertThatThrownBy(() -> read(file, RunOptions.defaults()))
                .hasMessageContainingAll("a, b\"; c, v", "--from-table");
        assertThatThrownBy(() -> read(file, Selection.table("d"))).hasMessageContaining("has no table d");
        assertThatThrownBy(() -> read(file, Selection.element("a"))).hasMessageContaining("is for XML");
        assertThat(read(file, Selection.table("b\"; c"))).isEqualTo("{\"y\":2}\n");
        assertThat(read(file, Selection.table("V"))).isEqualTo("{\"z\":3}\n");
        assertThat(read(file, Selection.table("a"))).isEmpty();
    }

    @Test
    void mergesRepeatedColumnsOnlyIfTheyAgree() throws Exception {
        Path file = database("CREATE TABLE a(x)");
        assertThat(read(file, Selection.query("SELECT 1 AS k, ';x' AS s, 1 AS k, NULL AS k")))
                .isEqualTo("{\"k\":1,\"s\":\";x\"}\n");
        assertThatThrownBy(() -> read(file, Selection.query("SELECT 1 AS k, 2 AS k")))
                .hasMessageContaining("two columns called k");
    }

    @Test
    void changesNothing() throws Exception {
        Path file = database("CREATE TABLE a(x); INSERT INTO a VALUES (1)");
        byte[] before = Files.readAllBytes(file);
        Path other = folder.resolve("other.db");
        for (String query : List.of(
                "DELETE FROM a",
                "DELETE FROM a RETURNING x",
                "SELECT 1; DELETE FROM a",
                "-- nothing",
                "VACUUM INTO '" + other + "'",
                "ATTACH '" + other + "' AS o")) {
            assertThatThrownBy(() -> read(file, Selection.query(query)), query)
                    .isInstanceOf(InputOutputException.class)
                    .hasMessageContaining("SELECT");
        }
        assertThatThrownBy(() -> read(other, RunOptions.defaults())).hasMessageContaining("no such file");
        assertThat(file).hasBinaryContent(before);
        assertThat(other).doesNotExist();
    }

    @Test
    void namesWhatIsWrong() throws Exception {
        Path file = database("CREATE TABLE a(x); INSERT INTO a VALUES ('ok'), (CAST(x'e9' AS TEXT))");
        assertThatThrownBy(() -> read(file, RunOptions.defaults())).hasMessageContainingAll("not UTF-8", "record 2");
        assertThatThrownBy(() -> read(file, Selection.query("SELECT y FROM a")))
                .hasMessageContaining("no such column: y");
        assertThatThrownBy(() -> Conversion.toJson("{}", Format.SQLITE)).hasMessageContaining("not a database");
    }

    @Test
    void keepsOrderAcrossBatches() throws Exception {
        Path file = database(
                "CREATE TABLE a AS WITH RECURSIVE n(i) AS (SELECT 0 UNION SELECT i + 1 FROM n LIMIT 300) SELECT i FROM n");
        assertThat(read(file, Conversion.anySplit(new Random(5))).lines())
                .containsExactlyElementsOf(IntStream.range(0, 300)
                        .mapToObj(i -> "{\"i\":" + i + "}")
                        .toList());
    }
}
