package dev.remold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.io.Limits;
import dev.remold.io.sql.SqlDumpRecords;
import dev.remold.io.sql.SqlDumpSettings;
import dev.remold.spi.DataException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlDumpInputTest {
    private static final String MYSQL = """
            /*M!999999\\- enable the sandbox mode */
            -- MySQL dump 10.13
            /*!50503 SET NAMES utf8mb4 */;
            CREATE TABLE `people` (
              `id` bigint unsigned NOT NULL, `full name` varchar(50) COMMENT 'it''s, (odd', `key` enum('a,b'),
              `doc` json, `raw` blob, `b` bit(4), PRIMARY KEY (`id`), KEY `k` (`key`)
            ) ENGINE=InnoDB;
            INSERT INTO `people` VALUES (18446744073709551615,'O\\'B \\\\ \\"\\n\\0;é\\%','a,b','{\\"a\\": 1}',_binary 'A\\0',0x05),
            (-1.50,'',NULL,NULL,'',b'11');
            DELIMITER ;;
            /*!50003 CREATE*/ /*!50003 TRIGGER `t` AFTER INSERT ON `people` FOR EACH ROW begin
              insert into log values ('no'); if 1 then insert into log values ('no'); end if; end */;;
            DELIMITER ;
            CREATE TABLE `log` (`x` text, `y` int);
            REPLACE INTO `log` (`y`, `x`) VALUES (1,'a') ON DUPLICATE KEY UPDATE y = 2; # done
            -- Dump completed
            """;

    private static final String POSTGRES = """
            -- PostgreSQL database dump
            \\restrict abc
            SET standard_conforming_strings = on;
            CREATE FUNCTION public.f() RETURNS void AS $_$ begin; insert into log values ($$'$$); end $_$;
            CREATE FUNCTION public.g() RETURNS void BEGIN ATOMIC
              INSERT INTO public.log VALUES (CASE WHEN true THEN 'a' END); INSERT INTO public.log VALUES ('b');
            END;
            CREATE RULE r AS ON UPDATE TO public.t DO (INSERT INTO log VALUES ('a'); INSERT INTO log VALUES ('b'););
            CREATE TABLE public.t (id numeric(9,2), key text, ok boolean, raw bytea, tags integer[], CONSTRAINT c CHECK (id <> 0));
            CREATE TABLE public.log (x text);
            COPY public.log (x) FROM stdin;
            \\.

            %s
            -- PostgreSQL database dump complete
            """;

    private static final String COPY = """
            COPY public.t (id, key, ok, raw, tags) FROM stdin;
            1.50\t\\\\N 'é\\t\\101\tt\t\\\\xff00\t{1,2}
            NaN\t\t\\N\t\\N\t\\N
            \\.""";

    private static final String INSERTS = """
            INSERT INTO public.t OVERRIDING SYSTEM VALUE VALUES (1.50, '\\N ''é\tA', true, '\\xff00', '{1,2}'::integer[]);
            INSERT INTO public.t (id, key, ok, raw, tags) VALUES ('NaN', E'', NULL, NULL, NULL) ON CONFLICT DO NOTHING;""";

    private static String read(String dump, RunOptions options) {
        return Conversion.linesAndWarnings(dump.getBytes(UTF_8), Format.SQL, options);
    }

    private static String read(String dump) {
        return read(dump, RunOptions.defaults().threads(1).limits(new Limits(1000, 1_000_000, 512)));
    }

    private static String table(String dump, String name) {
        return read(dump, RunOptions.defaults().select(Selection.table(name)));
    }

    private static String labelled(String dump, String... tables) {
        return Conversion.linesAndWarnings(new SqlDumpRecords(
                new ByteArrayInputStream(dump.getBytes(UTF_8)),
                "in",
                SqlDumpSettings.sifter(List.of(tables)),
                new Limits(1000, 1_000_000, 512)));
    }

    @Test
    void readsMysqlWhereverTheBuffersEnd() {
        Random random = new Random(7);
        for (int i = 0; i < 50; i++) {
            assertThat(read(MYSQL, Conversion.anySplit(random).select(Selection.table("people"))))
                    .isEqualTo("""
                    {"id":18446744073709551615,"full name":"O'B \\\\ \\"\\n\\u0000;é\\\\%","key":"a,b","doc":{"a":1},"raw":"QQA=","b":5}
                    {"id":-1.50,"full name":"","key":null,"doc":null,"raw":"","b":3}
                    """);
        }
        assertThat(table(MYSQL, "log")).isEqualTo("{\"y\":1,\"x\":\"a\"}\n");
    }

    @Test
    void copyAndInsertsGiveTheSameRecords() {
        Random random = new Random(8);
        for (int i = 0; i < 60; i++) {
            String dump = "\uFEFF"
                    + POSTGRES.replace("%s", i % 2 == 0 ? COPY : INSERTS)
                            .replace("\n", List.of("\n", "\r\n", "\r").get(i % 3));
            assertThat(read(dump, Conversion.anySplit(random))).isEqualTo("""
                    {"id":1.50,"key":"\\\\N 'é\\tA","ok":true,"raw":"/wA=","tags":"{1,2}"}
                    {"id":"NaN","key":"","ok":null,"raw":null,"tags":null}
                    """);
        }
    }

    @Test
    void labelsRowsAndGivesText() {
        assertThat(labelled(MYSQL, "log", "lgo")).isEqualTo("""
                {"table":"log","data":{"y":"1","x":"a"}}
                in has no table lgo, only people, log""");
        assertThat(
                        labelled(
                                "INSERT INTO a.t (x, y, z) VALUES ('\\'', NULL, f(1, 2)); INSERT INTO b.t (x) VALUES (-1.0); DELETE FROM b.t;"))
                .isEqualTo("""
                        {"table":"t","data":{"x":"'"}}
                        {"table":"b.t","data":{"x":"-1.0"}}
                        in has statements that were not carried out: DELETE
                        in has expressions among its values, which were left out""");
    }

    @Test
    void neverMixesTables() {
        assertThatThrownBy(() -> read(MYSQL)).hasMessageContainingAll("several tables: people, log", "--from-table");
        assertThatThrownBy(() -> table(MYSQL, "peple")).hasMessageContaining("no table peple, only people, log");
        for (String switching : List.of("USE %s;", "SET search_path = %s, pg_catalog;", "\\connect %s\n")) {
            String dump = switching.replace("%s", "a") + "INSERT INTO t (x) VALUES (1);" + switching.replace("%s", "b")
                    + "INSERT INTO t (x) VALUES (2);";
            assertThatThrownBy(() -> table(dump, "t")).hasMessageContaining("a.t, b.t");
            assertThat(table(dump, "b.t")).isEqualTo("{\"x\":2}\n");
        }
    }

    @Test
    void followsPartitionsAndInheritedColumns() {
        String dump = """
                CREATE TABLE m (d int) PARTITION BY RANGE (d); CREATE TABLE m1 (d int); CREATE TABLE m2 (d int);
                CREATE TABLE kid (e text) INHERITS (m1); CREATE TABLE bare ();
                ALTER TABLE ONLY m ATTACH PARTITION m1 DEFAULT; ALTER TABLE ONLY m ATTACH PARTITION m2 FOR VALUES IN (2);
                INSERT INTO m1 VALUES (1); INSERT INTO m2 VALUES (2); INSERT INTO KID VALUES (3, DEFAULT);
                INSERT INTO bare DEFAULT VALUES;""";
        assertThat(table(dump, "m")).isEqualTo("{\"d\":1}\n{\"d\":2}\n");
        assertThat(table(dump, "m2")).isEqualTo("{\"d\":2}\n");
        assertThat(table(dump, "kid")).isEqualTo("{\"d\":3}\n");
        assertThat(table(dump, "bare")).isEqualTo("{}\n");
    }

    @ParameterizedTest
    @CsvSource({
        ".5, 0.5",
        "+5., 5",
        "00042, 42",
        "0, 0",
        "- 1e-07, -1e-07",
        "-00.12345678901234567890, -0.12345678901234567890",
        "FALSE, false"
    })
    void keepsTheDigitsOfNumbers(String literal, String json) {
        assertThat(read("insert into t (x) values (" + literal + ")")).isEqualTo("{\"x\":" + json + "}\n");
    }

    @Test
    void aTableIncludesThoseCreatedAsItsPartitions() {
        assertThat(table(
                        "CREATE TABLE m (d int); CREATE TABLE p PARTITION OF m DEFAULT; INSERT INTO p VALUES (1);",
                        "m"))
                .isEqualTo("{\"d\":1}\n");
    }

    @Test
    void passesOverChangesThatLeaveTheRowsAsTheyAre() {
        assertThat(read("""
                        DROP TABLE IF EXISTS t; CREATE TABLE t (x int); ALTER TABLE t RENAME x TO change;
                        INSERT INTO t (change) VALUES (1);
                        ALTER TABLE t DROP CONSTRAINT c, ADD PRIMARY KEY (a, change DESC), ALTER change DROP DEFAULT,
                          MODIFY change int AUTO_INCREMENT COMMENT 'comes first , drop it';""")).isEqualTo("{\"change\":1}\n");
    }

    @Test
    void aBackslashIsAnEscapeOnlyWhereTheDumpSaysSo() {
        assertThat(read("PRAGMA foreign_keys=OFF; CREATE TABLE t (x blob); INSERT INTO t VALUES ('C:\\new');"))
                .isEqualTo("{\"x\":\"" + Base64.getEncoder().encodeToString("C:\\new".getBytes(UTF_8)) + "\"}\n");
        assertThat(read("SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='ANSI, NO_BACKSLASH_ESCAPES';"
                        + "INSERT INTO t (x) VALUES ('C:\\new');"))
                .isEqualTo("{\"x\":\"C:\\\\new\"}\n");
    }

    @Test
    void honoursTheDeclaredEncoding() {
        String row = "INSERT INTO t (x) VALUES ('é');";
        for (String setting : List.of("SET client_encoding = 'LATIN1';", "/*!40101 SET NAMES latin1 */;")) {
            assertThat(Conversion.toJson((setting + row).getBytes(ISO_8859_1), Format.SQL))
                    .isEqualTo("[{\"x\":\"é\"}]");
        }
        assertThatThrownBy(() -> Conversion.toJson(row.getBytes(ISO_8859_1), Format.SQL))
                .hasMessageContaining("not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INSERT INTO t (x) VALUES ('a\\b');                         | whether that is an escape
            INSERT INTO t (x) VALUES (now());                          | the expression "now()"
            INSERT INTO t (x) VALUES (1 + 1);                          | the expression "1 + 1"
            INSERT INTO t (x) VALUES (1, 2);                           | 2 values for the 1 columns
            INSERT INTO t (x, x) VALUES (1, 2);                        | twice
            INSERT INTO t VALUES (1);                                  | nothing names the columns
            INSERT INTO t (x) VALUES (1) INSERT INTO t (x) VALUES (2); | a comma or a semicolon
            CREATE TABLE t (x int) INSERT INTO t VALUES (1);           | end the statement before it
            INSERT INTO t (x) SELECT 1;                                | INSERT without VALUES
            INSERT INTO t (x) VALUES (1); UPDATE t SET x = 2;          | has UPDATE
            INSERT INTO t (x) VALUES (1); DROP TABLE IF EXISTS s, t;   | has DROP
            INSERT INTO t (x) VALUES (1); TRUNCATE s, t;               | has TRUNCATE
            INSERT INTO t (x) VALUES (1); UPDATE OR REPLACE t SET x=2; | has UPDATE
            INSERT INTO t (x) VALUES (1); ALTER TABLE t RENAME x TO y; | changes the columns of t
            CREATE TABLE t (x int); ALTER TABLE t ADD y int, DROP x; INSERT INTO t VALUES (1); | changes the columns of t
            CREATE TABLE t (x int, y int); ALTER TABLE t MODIFY y int FIRST; INSERT INTO t VALUES (1, 2); | changes the columns of t
            CREATE TABLE t AS SELECT 1;                                | CREATE TABLE with a SELECT
            COPY t FROM 'rows.txt';                                    | COPY from another file
            LOAD DATA INFILE 'rows.txt' INTO TABLE t;                  | LOAD DATA
            source rows.sql                                            | reads another file
            CREATE TABLE t (x int); INSRT INTO t VALUES (1);           | starts with "INSRT"
            PGDMP                                                      | pg_restore
            SELECT 1;                                                  | no CREATE TABLE, INSERT or COPY
            """)
    void refusesWhatItCannotReadExactly(String dump, String message) {
        assertThatThrownBy(() -> read(dump)).isInstanceOf(DataException.class).hasMessageContaining(message);
    }

    @Test
    void aDumpThatIsCutShortNeverPassesForWhole() {
        for (String dump : List.of(POSTGRES.replace("%s", COPY), POSTGRES.replace("%s", INSERTS))) {
            for (int length = 30; length < dump.length() - 1; length++) {
                try {
                    assertThat(read(dump.substring(0, length))).contains("may be cut short");
                } catch (DataException e) {
                    assertThat(e).hasMessageContaining("help:");
                }
            }
        }
    }

    @Test
    void anyDamagedByteGivesAResultOrAMessage() {
        for (String dump : List.of(MYSQL, POSTGRES.replace("%s", COPY + "\n" + INSERTS))) {
            for (int at = 0; at < dump.length(); at++) {
                for (char wrong : "'\\(;".toCharArray()) {
                    String damaged = dump.substring(0, at) + wrong + dump.substring(at + 1);
                    try {
                        assertThat(labelled(damaged)).matches("(?s)(\\{\"table\".*|in .*)?");
                    } catch (DataException e) {
                        assertThat(e).hasMessageContaining("help:");
                    }
                }
            }
        }
    }

    @Test
    void setsABadRowAsideWithItsLine(@TempDir Path folder) throws IOException {
        Path rejects = folder.resolve("bad.jsonl");
        assertThat(read(
                        "INSERT INTO t (x) VALUES\n('a\nb'),\n(1, 2),\n(3);",
                        RunOptions.defaults().rejects(rejects)))
                .isEqualTo("{\"x\":\"a\\nb\"}\n{\"x\":3}\n");
        assertThat(Files.readString(rejects)).contains("(1, 2)", "\"line\":4");
    }

    /** The files are what these versions of sqlite3 print for make.sql. */
    @ParameterizedTest
    @CsvSource({"3.40, 1e999, -1e999", "3.53, '\"Infinity\"', '\"-Infinity\"'"})
    void readsWhatSqliteDumps(String version, String most, String least) throws IOException {
        assertThat(read(Files.readString(Path.of("src/test/resources/sqlite", version + ".sql"))))
                .isEqualTo("""
                {"id":1,"s":"a\\nb","j":{"k":"x\\ny"},"n":"AP8=","r":0.5}
                {"id":2,"s":"it's\\r\\né\\\\n\\\\012\\\\r C:\\\\new","j":null,"n":1,"r":%s}
                {"id":3,"s":"\\t😀\\\\u000a","j":null,"n":2,"r":%s}
                {"id":4,"s":"\\n","j":null,"n":3,"r":1.0e+100}
                """.formatted(most, least));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "replace('a','b','c')",
                "replace('a','',char(10))",
                "replace(x,'b',char(10))",
                "replace('a','b',char(10,13))",
                "unistr('\\q')",
                "unistr('\\u00')",
                "unistr('\\ud800')",
                "unistr('a') || 'b'",
                "unistr"
            })
    void worksOutNoOtherCall(String call) {
        String dump = "PRAGMA foreign_keys=OFF; CREATE TABLE t (x, y); INSERT INTO t VALUES (" + call + ", 2);";
        assertThatThrownBy(() -> read(dump))
                .hasMessageContaining("found the expression \"" + call.replace("\\", "\\\\") + "\"");
        assertThat(labelled(dump)).startsWith("{\"table\":\"t\",\"data\":{\"y\":\"2\"}}");
    }
}
