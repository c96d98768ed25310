package dev.remold.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.remold.CollectionTransformation;
import dev.remold.Database;
import dev.remold.LoadOptions;
import dev.remold.LoadSummary;
import dev.remold.ProjectTransformation;
import dev.remold.Source;
import dev.remold.SqlDialect;
import dev.remold.Transformation;
import dev.remold.spi.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesTest extends BothDatabases {
    @Test
    void namesStayNames() {
        db.load(NO_RULES, "{'select':1,'a\\');--':2,'?':3,'{fn x}':4,'':5,'xmin':6}", INTO_T.table("t\"; DROP ?"));
        assertThat(db.tables()).containsExactly("t\"; DROP ?");
        assertThat(db.rows("SELECT \"select\", \"a\"\");--\", \"?\", \"{fn x}\", _, " + db.either("xmin", "xmin_")
                        + " FROM \"t\"\"; DROP ?\""))
                .containsExactly("1|2|3|4|5|6");
    }

    @Test
    void namesThatTheDatabaseWouldMergeAreRefused() {
        String stem = "é".repeat(32);
        String byCase = "{'id':1}\n{'ID':2,'É':3,'é':4}";
        String byLength = "{'" + stem + "a':1}\n{'" + stem + "b':2}";
        assertThatThrownBy(() -> load(db.either(byCase, byLength)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(db.either("/id and /ID would share", stem + "b would share"));
        assertThat(types(load(db.either(byLength, byCase)))).hasSize(db.either(2, 4));
    }

    @Test
    void aLongNameIsFoundAgain() {
        String records = "{'" + "é".repeat(40) + "':[{'a':1}],'" + "x".repeat(70) + "':2}";
        db.load(NO_RULES, records, INTO_T.childTables());
        db.load(NO_RULES, records, APPEND);
        assertThat(db.rows("SELECT * FROM t")).containsExactly("1|1|2", "2|1|2");
    }

    @Test
    void whatCannotBeATableIsRefused() {
        String wide =
                IntStream.range(0, 2001).mapToObj(i -> "'k" + i + "':1").collect(Collectors.joining(",", "{", "}"));
        assertThatThrownBy(() -> load(wide)).hasMessageContaining("2001 columns");
        assertThatThrownBy(() -> load("{'a\\u0000':1}")).hasMessageContaining("NUL");
        assertThatThrownBy(() -> load("{}\n7")).hasMessageContainingAll("must be an object", "line 2");
        assertThatThrownBy(() -> db.load(NO_RULES, "{}", INTO_T.table(db.either("SQLite_x", "pg_class"))))
                .hasMessageContaining("allows no table named");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void recordsWithoutFieldsAreStillCounted() {
        load("");
        assertThat(db.rows("SELECT * FROM t")).isEmpty();
        db.load(NO_RULES, "{}\n{}", APPEND);
        assertThat(db.rows("SELECT _row FROM t")).containsExactly("1", "2");
    }

    @Test
    void anExistingTableIsAnErrorUnlessToldOtherwise() {
        load("{'a':1,'b':'x'}");
        assertThatThrownBy(() -> load("not even read")).hasMessageContainingAll("exists already", "--if-exists");
        db.load(NO_RULES, "{'b':'y','gone':null}\n{'b':7,'a':2.0}", APPEND);
        assertThat(db.rows("SELECT * FROM t")).containsExactly("1|x", "null|y", "2|7");
        assertThatThrownBy(() -> db.load(NO_RULES, "{'a':3}\n{'c':1}", APPEND))
                .hasMessageContainingAll("no column for this field", "line 2", "/c");
        db.load(NO_RULES, "{'c':'new'}", REPLACE);
        assertThat(db.rows("SELECT * FROM t")).containsExactly("new");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SQLITE     | integer       | 7                       | 7.5
            SQLITE     | numeric(10,2) | 1.25                    | 0.1234567890123456789
            SQLITE     | uuid          | 'ab'                    | '007'
            SQLITE     | json          | [1]                     | 0.1234567890123456789
            SQLITE     | date          | '2021-03-04'            | 20210304
            POSTGRESQL | integer       | 7                       | 3000000000
            POSTGRESQL | real          | 0.1                     | 0.123456789
            POSTGRESQL | numeric(10,2) | 1.25                    | 1.255
            POSTGRESQL | numeric(3,-2) | 1200                    | 1250
            POSTGRESQL | varchar(2)    | '😀é'                   | 'ab '
            POSTGRESQL | char(2)       | 'ab'                    | 'ab '
            POSTGRESQL | boolean       | true                    | 'y'
            POSTGRESQL | date          | '2021-03-04'            | '2021-03-04T05:06:07'
            POSTGRESQL | timestamp     | '2021-03-04 05:06:07'   | '2021-03-04T05:06:07+02:00'
            POSTGRESQL | timestamp(1)  | '2021-03-04 05:06:07.5' | '2021-03-04T05:06:07.55'
            POSTGRESQL | timestamptz   | '2021-03-04 05:06:07+00:00' | 'now'
            """)
    void appendingBendsNothing(SqlDialect only, String type, String held, String refused) {
        if (only == dialect) {
            db.execute("CREATE TABLE t (v " + type + ", other text DEFAULT 'default')");
            db.load(NO_RULES, "{'v':" + held + "}", APPEND);
            assertThatThrownBy(() -> db.load(NO_RULES, "{'v':" + refused + "}", APPEND))
                    .hasMessageContaining("cannot hold");
            assertThat(db.rows("SELECT other FROM t WHERE v = '" + held.replace("'", "") + "'"))
                    .containsExactly("default");
        }
    }

    @Test
    void aFailureInTheDatabaseUndoesEveryRow() {
        db.execute("CREATE TABLE t (a bigint PRIMARY KEY)", "INSERT INTO t VALUES (0)");
        String records =
                IntStream.range(1, 30_000).mapToObj(i -> "{'a':" + i + "}\n").collect(Collectors.joining());
        assertThatThrownBy(() -> db.load(NO_RULES, records + "{'a':0}", APPEND))
                .hasMessageContainingAll("cannot load the table \"t\"", "nothing was changed");
        assertThat(db.rows("SELECT a FROM t")).containsExactly("0");
    }

    private Path shop(String orders) throws IOException {
        Path shop = Files.createDirectories(folder.resolve("shop"));
        Files.writeString(shop.resolve("customers.jsonl"), "{\"_id\":1}\n{\"_id\":2}\n");
        Files.writeString(shop.resolve("orders.jsonl"), orders);
        Files.writeString(shop.resolve("notes.md"), "no data");
        return shop;
    }

    @Test
    void aProjectLoadsATableForEachCollection() throws IOException {
        LoadSummary summary = Database.of(db.address).load(ProjectTransformation.fromYaml("""
                collections:
                - address: {container: shop, name: customers}
                  bucket:
                    names: {rules: [{old: _id, new: id}]}
                    schema: {rules: [{pointer: /id, type: TEXT}]}
                - address: {container: shop, name: orders}
                - address: {container: shop, name: absent}
                """), shop("{\"n\":5}\n"));
        assertThat(db.tables()).containsExactly("customers", "orders");
        assertThat(db.rows("SELECT id FROM customers WHERE id = '2'")).containsExactly("2");
        assertThat(summary.inputs().skipped()).containsExactly(folder.resolve("shop/notes.md"));
        assertThat(summary.inputs().unused()).hasToString("[shop.absent]");
    }

    @Test
    void aFailureInALaterFileUndoesTheEarlierTables() throws IOException {
        Transformation none = CollectionTransformation.builder().build();
        Path shop = shop("{\"n\":5}\n{broken\n");
        assertThatThrownBy(() -> Database.of(db.address).load(none, shop)).hasMessageContaining("orders.jsonl, line 2");
        assertThat(folder.toFile().list()).containsExactly("shop");

        db.execute("CREATE TABLE customers (old text)", "INSERT INTO customers VALUES ('kept')");
        assertThatThrownBy(() -> Database.of(db.address)
                        .load(none, Source.of(shop), LoadOptions.defaults().ifExists(LoadOptions.IfExists.REPLACE)))
                .isInstanceOf(DataException.class);
        assertThat(db.tables()).containsExactly("customers");
        assertThat(db.rows("SELECT old FROM customers")).containsExactly("kept");
    }

    @Test
    void twoFilesDoNotShareATable() throws IOException {
        Path shop = shop("");
        Files.writeString(shop.resolve("orders.json"), "[]");
        assertThatThrownBy(() -> Database.of(db.address)
                        .load(CollectionTransformation.builder().build(), shop))
                .hasMessageContaining("two tables of this load would have the name \"orders\"");
    }

    @Test
    void aWrongPasswordIsNotRepeated() throws IOException {
        assumeTrue(dialect == SqlDialect.POSTGRESQL && System.getenv("PGPASSWORD") != null);
        Path shop = shop("");
        assertThatThrownBy(() -> Database.of(db.address)
                        .withPassword("hunter2")
                        .load(CollectionTransformation.builder().build(), shop))
                .hasMessageContaining("PGPASSWORD")
                .hasMessageNotContaining("hunter2");
    }
}
