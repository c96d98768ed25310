package dev.remold.io.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.InputFile;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.io.StoredValues;
import dev.remold.io.Utf8;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.optional.OptionalLibrary;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a table or query of an SQLite file, which is opened read-only. */
public final class SqliteRecords extends SerialSource implements Closeable {
    private final SqliteFile file;
    private final ResultSet rows;
    private final String[] columns;
    private final boolean hasRepeatedNames;
    private final boolean asText;
    private final int batchBytes;

    /** Text that the driver has read with replacement characters, which may or may not be in the file. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Doubtful(byte[] bytes) {}

    private SqliteRecords(SqliteFile file, ResultSet rows, String name, boolean asText, Limits limits)
            throws SQLException {
        super(name);
        this.file = file;
        this.rows = rows;
        this.asText = asText;
        this.batchBytes = limits.batchBytes();
        ResultSetMetaData described = rows.getMetaData();
        columns = new String[described.getColumnCount()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = described.getColumnLabel(i + 1);
        }
        hasRepeatedNames = new HashSet<>(List.of(columns)).size() < columns.length;
    }

    /** A file, which is copied first if it is compressed. */
    public static SqliteRecords open(Path path, String name, SqliteSettings settings, Limits limits) {
        if (InputFile.isPlain(path)) {
            return open(file -> path, name, settings, limits);
        }
        try (InputStream in = InputFile.open(path, bytes -> {})) {
            return open(in, name, settings, limits);
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }

    /** Copies the stream to a temporary file. The caller closes it. */
    public static SqliteRecords open(InputStream in, String name, SqliteSettings settings, Limits limits) {
        return open(file -> file.copy(in, limits), name, settings, limits);
    }

    private interface Location {
        Path of(SqliteFile file) throws IOException;
    }

    private static SqliteRecords open(Location location, String name, SqliteSettings settings, Limits limits) {
        OptionalLibrary.require("SQLite", OptionalLibrary.SQLITE);
        SqliteFile file = new SqliteFile(name);
        try {
            return new SqliteRecords(
                    file, file.query(location.of(file), settings, limits), name, settings.asText(), limits);
        } catch (SQLException e) {
            file.close();
            throw file.failure(e);
        } catch (IOException e) {
            file.close();
            throw IoFailures.reading(name, e);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public Batch newBatch() {
        return new Run() {
            private final List<@Nullable Object> cells = new ArrayList<>();

            @Override
            protected boolean take() {
                cells.clear();
                try {
                    for (long bytes = 0; bytes < batchBytes; size++) {
                        if (!rows.next()) {
                            return false;
                        }
                        for (int column = 1; column <= columns.length; column++) {
                            bytes += takeCell(column);
                        }
                    }
                    return true;
                } catch (SQLException e) {
                    throw file.failure(e);
                }
            }

            /** Gives roughly the memory that it takes. */
            private int takeCell(int column) throws SQLException {
                Object cell = rows.getObject(column);
                boolean isDoubtful = cell instanceof String text && text.indexOf('\uFFFD') >= 0;
                cells.add(isDoubtful ? new Doubtful(rows.getBytes(column)) : cell);
                return 16
                        + (cell instanceof String text ? text.length() : cell instanceof byte[] blob ? blob.length : 0);
            }

            @Override
            public JsonNode record(int index) {
                JsonNode[] values = new JsonNode[columns.length];
                for (int i = 0; i < values.length; i++) {
                    values[i] = value(cells.get(index * columns.length + i));
                }
                return asText || hasRepeatedNames ? merged(values) : JsonObject.wrap(columns, values);
            }
        };
    }

    private JsonNode value(@Nullable Object cell) {
        if (cell instanceof String text) {
            return TextNode.valueOf(text);
        }
        if (cell instanceof Number number) {
            JsonNode value = cell instanceof Double real ? DoubleNode.valueOf(real) : new LongNode(number.longValue());
            return asText ? TextNode.valueOf(Json.textForm(value)) : value;
        }
        if (cell instanceof byte[] blob) {
            return asText ? StoredValues.textOrHex(blob) : StoredValues.base64(blob);
        }
        return cell instanceof Doubtful text
                ? TextNode.valueOf(Utf8.decode(text.bytes, 0, text.bytes.length))
                : NullNode.instance;
    }

    /** A join repeats the columns that it is on. They make one field, as long as they agree or are NULL. */
    private JsonNode merged(JsonNode[] values) {
        Map<String, JsonNode> fields = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            JsonNode earlier = fields.get(columns[i]);
            if (earlier == null || earlier.isNull()) {
                fields.put(columns[i], values[i]);
            } else if (!values[i].isNull() && !earlier.equals(values[i])) {
                throw DataException.fatal(Diagnostic.of("the query has two columns called " + columns[i] + ", with "
                                + Json.describe(earlier) + " and " + Json.describe(values[i]))
                        .withHelp("give one of them another name with AS"));
            }
        }
        JsonObject.Builder record = JsonObject.builder();
        fields.forEach((column, value) -> {
            if (!asText || !value.isNull()) {
                record.add(column, value);
            }
        });
        return record.build();
    }

    @Override
    public synchronized void close() {
        file.close();
    }
}
