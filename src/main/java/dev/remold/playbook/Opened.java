package dev.remold.playbook;

import dev.remold.io.IoFailures;
import dev.remold.io.RecordSource;
import dev.remold.json.JsonObject;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/**
 * Records that are ready to be read.
 *
 * @param resource is closed after the last of them
 * @param added the members that each record gets
 */
record Opened(RecordSource source, Closeable resource, JsonObject added) {
    Opened(RecordSource source, Closeable resource) {
        this(source, resource, JsonObject.empty());
    }

    /** Reads a stream, and closes it if that fails. */
    static Opened reading(InputStream in, String name, Function<InputStream, RecordSource> reader) {
        try {
            return new Opened(reader.apply(in), in);
        } catch (RuntimeException e) {
            close(in, name);
            throw e;
        }
    }

    Opened adding(JsonObject members) {
        return new Opened(source, resource, members);
    }

    void close() {
        close(resource, source.name());
    }

    private static void close(Closeable resource, String name) {
        try {
            resource.close();
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }
}
