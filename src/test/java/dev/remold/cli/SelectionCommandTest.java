package dev.remold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelectionCommandTest {
    private static final String DUMP = "INSERT INTO a (x) VALUES (1), (2); INSERT INTO b (y) VALUES ('k');";

    @TempDir
    Path folder;

    @Test
    void loadsATableOfADumpAndReadsItBack() throws IOException {
        Path dump = Files.writeString(folder.resolve("shop.sql"), DUMP);
        Path database = folder.resolve("shop.sqlite");
        assertThat(Command.run("load", "-i", dump, "--db", database).err()).contains("several tables: a, b");
        assertThat(Command.run("load", "-i", dump, "--db", database, "--from-table", "a")
                        .err())
                .contains("2 rows", "into a");
        assertThat(Command.run("-i", database, "--query", "SELECT sum(x) AS n FROM a")
                        .out())
                .isEqualTo("{\"n\":3}\n");
        assertThat(Command.run("profile", "-i", database).out()).contains("2 records");
    }

    @Test
    void aDirectorysDatabasesAreNoCollections() throws IOException {
        Files.writeString(folder.resolve("shop.sql"), DUMP);
        Files.writeString(folder.resolve("items.xml"), "<items><item id='1'/><item id='2'/></items>");
        Command profile = Command.run("profile", "-i", folder, "--element", "item");
        assertThat(profile.out()).contains("2 records", "-id");
        assertThat(profile.err()).contains("shop.sql was not profiled");
    }

    @Test
    void refusesFlagsThatWouldPickNothing() {
        assertThat(Command.pipe("{}", "-i", "-", "--element", "a").err()).contains("--element is for XML");
        assertThat(Command.pipe(DUMP, "-i", "-", "--from", "sql", "--query", "SELECT 1")
                        .err())
                .contains("is for SQLite");
        assertThat(Command.pipe("", "-i", "-", "--from-table", "a", "--query", "b")
                        .err())
                .contains("only one of");
    }
}
