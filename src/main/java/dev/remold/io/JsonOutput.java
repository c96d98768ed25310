package dev.remold.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonWriter;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a result as one JSON document or as JSON Lines. The caller closes the stream. */
public final class JsonOutput implements ResultSink {
    private final OutputStream out;
    private final String name;
    private final boolean lines;
    private final boolean pretty;
    private final int maxDepth;
    private boolean started;

    public JsonOutput(OutputStream out, String name, boolean lines, boolean pretty, Limits limits) {
        this.out = out;
        this.name = name;
        this.lines = lines;
        this.pretty = pretty;
        this.maxDepth = limits.maxDepth();
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    @Override
    public boolean survivesFailure() {
        return true;
    }

    @Override
    public Part newPart() {
        JsonWriter writer = new JsonWriter(maxDepth);
        return new Part() {
            @Override
            public void add(JsonNode record) {
                int before = writer.size();
                try {
                    append(record);
                } catch (RuntimeException | StackOverflowError e) {
                    writer.truncate(before);
                    throw e;
                }
            }

            private void append(JsonNode record) {
                if (lines) {
                    encode(record, writer, 0);
                    writer.writeByte('\n');
                } else {
                    writer.writeByte(',');
                    if (pretty) {
                        writer.newLine(1);
                    }
                    encode(record, writer, 1);
                }
            }

            @Override
            public void commit() {
                if (writer.size() > 0) {
                    if (!lines && !started) {
                        writer.buffer()[0] = '[';
                    }
                    started = true;
                    send(writer.buffer(), writer.size());
                    writer.truncate(0);
                }
            }
        };
    }

    @Override
    public void finishRecords() {
        if (!lines) {
            byte[] end = ((!started ? "[]" : pretty ? "\n]" : "]") + (pretty ? "\n" : "")).getBytes(UTF_8);
            send(end, end.length);
        }
    }

    @Override
    public void writeValue(JsonNode value) {
        JsonWriter writer = new JsonWriter(maxDepth);
        encode(value, writer, 0);
        if (lines || pretty) {
            writer.writeByte('\n');
        }
        send(writer.buffer(), writer.size());
    }

    private void encode(JsonNode value, JsonWriter writer, int level) {
        if (pretty) {
            writer.writePretty(value, level);
        } else {
            writer.write(value);
        }
    }

    private void send(byte[] bytes, int length) {
        try {
            out.write(bytes, 0, length);
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }
}
