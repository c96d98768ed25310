package dev.remold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.remold.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadCommandTest {
    private static final String RECORDS = "{\"id\":1,\"tags\":[{\"a\":\"x\"}]}\n{\"id\":2}\n";

    @TempDir
    Path folder;

    @Test
    void loadsAFileIntoATableOfItsName() throws IOException {
        Path input = Files.writeString(folder.resolve("orders.jsonl"), RECORDS);
        Path file = folder.resolve("shop.sqlite");
        Command first = Command.run("load", "-i", input, "--db", file, "--child-tables");
        assertThat(first.status()).isZero();
        assertThat(first.out()).isEmpty();
        assertThat(first.err())
                .contains("Loaded 2 rows of 3 columns into orders.", "Loaded 1 row of 3 columns into orders__tags.");
        assertThat(Command.run("load", "-i", input, "--db", file).status()).isEqualTo(Main.FAILURE);
        assertThat(Command.run("load", "-q", "-i", input, "--db", file, "--if-exists", "append"))
                .isEqualTo(new Command(0, "", ""));
    }

    @Test
    void printsDefinitionsWithoutADatabase() {
        assertThat(Command.pipe(RECORDS, "ddl", "-i", "-", "--table", "t", "--dialect", "postgresql"))
                .isEqualTo(new Command(0, "CREATE TABLE \"t\" (\n  \"id\" bigint,\n  \"tags\" jsonb\n);\n", ""));
        assertThat(Command.pipe(RECORDS, "ddl", "-i", "-", "--table", "t", "--db", folder.resolve("a.db"))
                        .out())
                .contains("\"id\" INTEGER");
        assertThat(Command.pipe(RECORDS, "ddl", "-i", "-").err()).contains("--table");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void leavesAFileThatIsNoDatabaseAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("other.db"), RECORDS);
        assertThat(Command.pipe(RECORDS, "load", "-i", "-", "--table", "t", "--db", file)
                        .err())
                .contains("name an SQLite file");
        assertThat(file).hasContent(RECORDS);
    }

    /** Through {@code ddl}, which reads the address as {@code load} does and connects to nothing. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://ada:hunter2@db.invalid/shop          | PGPASSWORD
            postgresql://ada:12/hunter2@db.invalid/shop       | PGPASSWORD
            jdbc:postgresql://db.invalid/shop?password=hunter2 | PGPASSWORD
            postgresql://db.invalid/shop?socketFactory=hunter2 | does not know
            postgresql://db.invalid/hunter2%zz                | not of the form
            postgresql:///hunter2                             | not of the form
            postgresql://db.invalid:99999/hunter2             | not of the form
            mysql://ada:hunter2@db.invalid/shop.db            | neither
            host=db.invalid password=hunter2 dbname=a.db      | neither
            hunter2.json                                      | neither
            """)
    void aRefusedAddressIsNotRepeated(String address, String reason) {
        Command command = Command.pipe(RECORDS, "ddl", "-i", "-", "--table", "t", "--db", address);
        assertThat(command.status()).isEqualTo(Main.USAGE);
        assertThat(command.err()).contains(reason).doesNotContain("hunter2");
    }

    @Test
    void aDatabaseShowsOnlyWhereItIs() {
        assertThat(Database.of("postgres://ada%40corp@db.invalid/my%20shop+1?sslmode=require")
                        .withPassword("hunter2"))
                .hasToString("postgresql://db.invalid:5432/my shop+1");
    }
}
