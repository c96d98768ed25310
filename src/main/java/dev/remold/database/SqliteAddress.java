package dev.remold.database;

import dev.remold.optional.OptionalLibrary;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An SQLite file, which need not exist yet. */
public record SqliteAddress(Path file) implements Address {
    @Override
    public Dialect dialect() {
        return Dialect.SQLITE;
    }

    @Override
    public Session open(@Nullable String password) {
        OptionalLibrary.require("SQLite", OptionalLibrary.SQLITE);
        return new SqliteSession(file);
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
