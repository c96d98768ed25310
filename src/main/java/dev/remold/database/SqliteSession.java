package dev.remold.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.IoFailures;
import dev.remold.json.JsonWriter;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.sqlite.SQLiteConfig;

/** Loads through prepared statements. A new file appears only with the first change, and goes again on failure. */
final class SqliteSession extends Session {
    private static final int BUSY_MILLIS = 10_000;
    private static final int BUSY = 5;
    private static final int READ_ONLY = 8;
    private static final int CANNOT_OPEN = 14;
    private static final int NOT_A_DATABASE = 26;

    private final Path file;

    /** After Ctrl-C, the file would otherwise be whole only together with its journal. */
    private final Thread rollBackOnExit = new Thread(this::release);

    private volatile boolean created;

    SqliteSession(Path file) {
        super(file.toString());
        this.file = file;
        if (!Files.isDirectory(requireNonNull(file.toAbsolutePath().getParent()))) {
            throw IoFailures.writing(name, new NoSuchFileException(name));
        }
    }

    @Override
    Connection connect() throws SQLException {
        created = Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
        SQLiteConfig config = new SQLiteConfig();
        Runtime.getRuntime().addShutdownHook(rollBackOnExit);
        config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        config.setBusyTimeout(BUSY_MILLIS);
        config.setGetGeneratedKeys(false);
        // In a plain name, the driver would take what follows a question mark for settings.
        return config.createConnection("jdbc:sqlite:" + file.toUri().toASCIIString());
    }

    @Override
    List<Existing> columns(String table) {
        if (Files.notExists(file)) {
            return List.of();
        }
        return query(
                "SELECT name, type FROM pragma_table_info(?)",
                row -> new Existing(row.getString(1), ExistingTypes.ofSqlite(row.getString(2))),
                table);
    }

    @Override
    void drop(String table) {
        List<String> dependents = query("""
                SELECT t.name FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
                WHERE t.type = 'table' AND k."table" = ? COLLATE NOCASE AND t.name <> k."table" COLLATE NOCASE""", row -> row.getString(1), table);
        if (!dependents.isEmpty()) {
            throw new InputOutputException(
                    "cannot replace the table " + Dialect.quote(table) + " of " + name + ": the table "
                            + Dialect.quote(dependents.get(0)) + " refers to its rows",
                    "drop what depends on the table, or choose another name; nothing was changed");
        }
        execute("DROP TABLE " + Dialect.quote(table));
    }

    @Override
    void insert(Table table, boolean isNew, TableRows rows) {
        List<Kind> kinds = rows.kinds();
        JsonWriter json = new JsonWriter(rows.maxDepth());
        String marks = String.join(", ", Collections.nCopies(kinds.size(), "?"));
        try (PreparedStatement insert =
                transaction().prepareStatement("INSERT INTO " + Statements.target(table) + " VALUES (" + marks + ")")) {
            rows.forEach(cells -> {
                for (int i = 0; i < cells.length; i++) {
                    insert.setObject(i + 1, cells[i].isNull() ? null : parameter(kinds.get(i), cells[i], json));
                }
                insert.executeUpdate();
            });
        } catch (SQLException e) {
            throw failure(table, e);
        }
    }

    private static Object parameter(Kind kind, JsonNode value, JsonWriter json) {
        return switch (kind) {
            case ANY -> parameter(ExactValues.ownKind(value), value, json);
            case BOOLEAN -> Boolean.valueOf(value.booleanValue());
            case INTEGER -> Long.valueOf(value.longValue());
            case DOUBLE -> Double.valueOf(value.doubleValue());
            case DECIMAL, JSON -> {
                json.truncate(0);
                json.write(value);
                yield new String(json.buffer(), 0, json.size(), UTF_8);
            }
            default -> value.textValue();
        };
    }

    @Override
    String help(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case BUSY -> "wait for the program that is using the file; nothing was changed";
            case READ_ONLY, CANNOT_OPEN -> "check the path, and the permissions of the file and its directory";
            case NOT_A_DATABASE -> "name an SQLite file, or one that does not exist yet";
            default -> "nothing was changed";
        };
    }

    @Override
    public void close() {
        release();
        try {
            Runtime.getRuntime().removeShutdownHook(rollBackOnExit);
        } catch (IllegalStateException exiting) {
            // The hook is running, and finds nothing left to do.
        }
    }

    private synchronized void release() {
        super.close();
        try {
            if (created && Files.size(file) == 0) {
                Files.delete(file);
            }
        } catch (IOException leftBehind) {
            // An empty file is an empty database, and the failure that led here matters more.
        }
    }
}
