package dev.remold.io.sql;

import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.Names;
import dev.remold.io.TempFile;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/** A connection that can neither change its file nor open another. */
final class SqliteFile implements Closeable {
    private static final int BUSY_MILLIS = 10_000;
    private static final int WRONG_SQL = 1;
    private static final int BUSY = 5;
    private static final int READ_ONLY = 8;
    private static final int TOO_BIG = 18;
    private static final int NO_ROWS = 101;
    private static final int MAX_NAMED = 50;
    private static final Pattern QUOTED =
            Pattern.compile("'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[[^]]*+]|--[^\n]*+|/\\*.*?\\*/", Pattern.DOTALL);
    private static final Pattern SECOND_STATEMENT = Pattern.compile(";\\s*+[^\\s;]");

    private final String name;
    private @Nullable Path copy;
    private @Nullable Connection connection;

    SqliteFile(String name) {
        this.name = name;
    }

    /** SQLite reads only files that have a name. Closing removes it. */
    Path copy(InputStream in, Limits limits) throws IOException {
        Path file = Files.createTempFile(TempFile.directory(limits), "remold-", ".sqlite");
        copy = file;
        file.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(file)) {
            in.transferTo(out);
        }
        return file;
    }

    ResultSet query(Path file, SqliteSettings settings, Limits limits) throws SQLException {
        if (SECOND_STATEMENT
                .matcher(QUOTED.matcher(settings.query()).replaceAll(" "))
                .find()) {
            throw new InputOutputException("the query for " + name + " has several statements", "give one SELECT");
        }
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_MILLIS);
        SQLiteConnection opened = (SQLiteConnection) config.createConnection(
                "jdbc:sqlite:" + file.toUri().toASCIIString() + (copy == null ? "" : "?immutable=1"));
        connection = opened;
        // ATTACH and VACUUM INTO would write other files, even from a read-only connection.
        opened.setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
        opened.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, limits.maxRecordBytes());
        String query = settings.query().isEmpty()
                ? "SELECT * FROM \"" + table(opened, settings.table()).replace("\"", "\"\"") + "\""
                : settings.query();
        return opened.prepareStatement(query).executeQuery();
    }

    private String table(Connection opened, String wanted) throws SQLException {
        List<String> tables = new ArrayList<>();
        List<String> withViews = new ArrayList<>();
        try (Statement statement = opened.createStatement();
                ResultSet found = statement.executeQuery("SELECT name, type FROM pragma_table_list"
                        + " WHERE type <> 'shadow' AND substr(name, 1, 7) <> 'sqlite_' ORDER BY name")) {
            while (found.next()) {
                withViews.add(found.getString(1));
                if (!found.getString(2).equals("view")) {
                    tables.add(found.getString(1));
                }
            }
        }
        if (withViews.isEmpty()) {
            throw new InputOutputException(name + " has no table", "check that it is the file you meant");
        }
        if (wanted.isEmpty() ? tables.size() == 1 : withViews.stream().anyMatch(wanted::equalsIgnoreCase)) {
            return wanted.isEmpty() ? tables.get(0) : wanted;
        }
        String problem = wanted.isEmpty() ? " has several tables: " : " has no table " + wanted + ", only ";
        throw new InputOutputException(
                Diagnostic.of(name + problem + Names.some(withViews, MAX_NAMED))
                        .withHelp("pick one with --from-table NAME, or pass --query SQL"),
                null);
    }

    InputOutputException failure(SQLException e) {
        String reason = String.valueOf(e.getMessage()).replaceFirst("(?s)^\\[\\w+] [^(]*\\((.*)\\)$", "$1");
        String help =
                switch (e.getErrorCode()) {
                    case WRONG_SQL -> "correct the query";
                    case BUSY -> "wait for the program that is writing to the file";
                    case TOO_BIG -> "raise --max-record-mb";
                    case 0, READ_ONLY, NO_ROWS -> "the file is only read, so the query must be a SELECT";
                    default -> "check that it is a whole SQLite file, not encrypted, and that you may read it";
                };
        return new InputOutputException(
                Diagnostic.of("cannot read " + name + ": " + reason).withHelp(help), e);
    }

    @Override
    public void close() {
        try {
            if (connection != null) {
                connection.close();
            }
            if (copy != null) {
                Files.deleteIfExists(copy);
            }
        } catch (SQLException e) {
            throw failure(e);
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }
}
