package dev.remold.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.remold.CollectionTransformation;
import dev.remold.Database;
import dev.remold.LoadOptions;
import dev.remold.LoadSummary;
import dev.remold.Source;
import dev.remold.SqlDialect;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** An empty database for one test: an SQLite file, or a schema of the server that REMOLD_TEST_POSTGRES names. */
final class TestDatabase implements AutoCloseable {
    final String address;
    private final boolean isSqlite;
    private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");

    TestDatabase(SqlDialect dialect, Path folder) {
        isSqlite = dialect == SqlDialect.SQLITE;
        String server = System.getenv("REMOLD_TEST_POSTGRES");
        assumeTrue(isSqlite || server != null, "REMOLD_TEST_POSTGRES names no server");
        address = isSqlite ? folder.resolve("a b?c#%41.sqlite").toString() : server + "?schema=" + schema;
        if (!isSqlite) {
            execute("CREATE SCHEMA " + schema);
        }
    }

    /** What differs between the two databases. */
    <T> T either(T sqlite, T postgres) {
        return isSqlite ? sqlite : postgres;
    }

    /** Loads JSON Lines, with single quotes for double ones, into the table t. */
    LoadSummary load(String rules, String records, LoadOptions options) {
        byte[] array =
                ("[" + String.join(",\n", records.replace('\'', '"').lines().toList()) + "]").getBytes(UTF_8);
        return Database.of(address)
                .load(
                        CollectionTransformation.fromYaml(rules),
                        Source.of(new ByteArrayInputStream(array), "input"),
                        options);
    }

    void execute(String... statements) {
        try (Session session = Address.parse(address).open(null)) {
            List.of(statements).forEach(session::execute);
            session.commit();
        }
    }

    /** The values of each row as the driver gives them, with times in UTC. */
    <T> List<T> query(String sql, Session.RowReader<T> reader) {
        try (Session session = Address.parse(address).open(null)) {
            if (!isSqlite) {
                session.execute("SET TIME ZONE 'UTC'");
            }
            return session.query(sql, reader);
        }
    }

    /** Each row as text, with a bar between its cells. */
    List<String> rows(String sql) {
        return query(sql, row -> {
            StringJoiner cells = new StringJoiner("|");
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                cells.add(row.getString(i));
            }
            return cells.toString();
        });
    }

    List<String> tables() {
        return rows(either(
                "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1",
                "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"));
    }

    @Override
    public void close() {
        if (!isSqlite) {
            execute("DROP SCHEMA " + schema + " CASCADE");
        }
    }
}
