package dev.remold.database;

import static java.util.Objects.requireNonNull;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection, and one transaction that begins with the first change, so that nothing is locked while the first
 * input is read. Closing it without {@link #commit} leaves the database as it was.
 */
public abstract sealed class Session implements AutoCloseable permits SqliteSession, PostgresSession {
    /** A column that a table has. */
    record Existing(String name, ColumnType type) {}

    /** Reads one row of a query's result. */
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    final String name;
    private volatile @Nullable Connection connection;

    Session(String name) {
        this.name = name;
    }

    abstract Connection connect() throws SQLException;

    /** The columns of a table, or none if there is no such table. */
    abstract List<Existing> columns(String table);

    /** Drops a table, unless another one refers to it. */
    abstract void drop(String table);

    /** @param isNew whether this load created the table, and so knows its types to the letter */
    abstract void insert(Table table, boolean isNew, TableRows rows);

    /** What the user can do about a failure. */
    abstract String help(SQLException failure);

    final Connection connection() {
        if (connection == null) {
            try {
                connection = connect();
            } catch (SQLException e) {
                throw failure("cannot open " + name, e);
            }
        }
        return connection;
    }

    final Connection transaction() throws SQLException {
        connection().setAutoCommit(false);
        return connection();
    }

    final void execute(String sql) {
        try (Statement statement = transaction().createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure("cannot change " + name, e);
        }
    }

    final <T> List<T> query(String sql, RowReader<T> reader, String... arguments) {
        try (PreparedStatement statement = connection().prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setString(i + 1, arguments[i]);
            }
            List<T> results = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
            }
            return results;
        } catch (SQLException e) {
            throw failure("cannot read " + name, e);
        }
    }

    /** The greatest key of a table, or zero. */
    final long lastRow(String table) {
        return query("SELECT max(" + Dialect.quote(Table.ROW) + ") FROM " + Dialect.quote(table), row -> row.getLong(1))
                .get(0);
    }

    public void commit() {
        try {
            if (connection != null && !connection.getAutoCommit()) {
                // This commits, and unlike commit() it does not have SQLite begin the next transaction.
                connection.setAutoCommit(true);
            }
        } catch (SQLException e) {
            throw failure("cannot commit to " + name, e);
        }
    }

    final InputOutputException failure(Table table, SQLException cause) {
        return failure("cannot load the table " + Dialect.quote(table.name()) + " of " + name, cause);
    }

    private InputOutputException failure(String what, SQLException cause) {
        String reason = requireNonNull(cause.getMessage()).strip().replaceAll("\\s*\n\\s*", "; ");
        return new InputOutputException(Diagnostic.of(what + ": " + reason).withHelp(help(cause)), cause);
    }

    @Override
    public void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException discarded) {
            // Both databases roll back what a lost connection has not committed.
        }
    }
}
