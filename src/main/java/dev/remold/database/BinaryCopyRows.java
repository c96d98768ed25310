package dev.remold.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.DateFields;
import dev.remold.convert.DateNode;
import dev.remold.json.JsonWriter;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.postgresql.copy.CopyIn;

/** The binary format, for the commonest types. Neither side has to look for escapes, which saves a fifth of the time. */
final class BinaryCopyRows implements CopyRows {
    private static final List<String> TYPES = Stream.of(
                    Kind.BOOLEAN, Kind.INTEGER, Kind.DOUBLE, Kind.TEXT, Kind.JSON, Kind.TIMESTAMP, Kind.INSTANT)
            .map(kind -> kind.postgres)
            .toList();
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0};
    private static final byte JSONB_VERSION = 1;
    private static final long SECONDS_TO_2000 = 946_684_800;

    /** Room for a row's start, and for a cell's length with a value of fixed size. */
    private static final int SLACK = 16;

    private final List<Kind> kinds;
    private final JsonWriter json;
    private final ByteBuffer message = ByteBuffer.allocate(MESSAGE_BYTES);

    BinaryCopyRows(List<Kind> kinds, int maxDepth) {
        this.kinds = kinds;
        this.json = new JsonWriter(maxDepth);
        int flags = 0;
        int extensionLength = 0;
        message.put(SIGNATURE).putInt(flags).putInt(extensionLength);
    }

    /** Whether each column is of exactly a type that this class encodes. */
    static boolean suits(Table table) {
        return table.columns().stream().allMatch(column -> TYPES.contains(column.type()));
    }

    @Override
    public String format() {
        return "binary";
    }

    @Override
    public void write(JsonNode[] cells, CopyIn copy) throws SQLException {
        message.putShort((short) cells.length);
        for (int i = 0; i < cells.length; i++) {
            if (cells[i].isNull()) {
                message.putInt(-1);
            } else {
                write(kinds.get(i), cells[i], copy);
            }
            if (message.remaining() < SLACK) {
                send(copy);
            }
        }
    }

    private void write(Kind kind, JsonNode value, CopyIn copy) throws SQLException {
        switch (kind) {
            case BOOLEAN -> message.putInt(1).put((byte) (value.booleanValue() ? 1 : 0));
            case INTEGER -> message.putInt(Long.BYTES).putLong(value.longValue());
            case DOUBLE -> message.putInt(Double.BYTES).putDouble(value.doubleValue());
            case TIMESTAMP, INSTANT -> {
                DateFields at = requireNonNull(DateNode.ofIso(value.textValue())).fields;
                message.putInt(Long.BYTES).putLong((at.epochSecond() - SECONDS_TO_2000) * 1_000_000 + at.micro());
            }
            case JSON -> {
                json.truncate(0);
                json.write(value);
                message.putInt(1 + json.size()).put(JSONB_VERSION);
                put(json.buffer(), json.size(), copy);
            }
            default -> {
                byte[] text = value.textValue().getBytes(UTF_8);
                message.putInt(text.length);
                put(text, text.length, copy);
            }
        }
    }

    private void put(byte[] bytes, int length, CopyIn copy) throws SQLException {
        int done = 0;
        while (length - done > message.remaining()) {
            int part = message.remaining();
            message.put(bytes, done, part);
            done += part;
            send(copy);
        }
        message.put(bytes, done, length - done);
    }

    private void send(CopyIn copy) throws SQLException {
        copy.writeToCopy(message.array(), 0, message.position());
        message.clear();
    }

    @Override
    public void finish(CopyIn copy) throws SQLException {
        message.putShort((short) -1);
        send(copy);
    }
}
