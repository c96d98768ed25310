package dev.remold;

import dev.remold.io.Compression;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How records are laid out in a file. */
public enum Format {
    /** One JSON document. */
    JSON,
    /** JSON Lines. The rules see all its records as one array. */
    JSONL;

    /** The format that the name says, before any compression ending, or null. */
    static @Nullable Format named(Path file) {
        String name = Compression.plainName(file.toString()).toLowerCase(Locale.ROOT);
        return name.endsWith(".jsonl") || name.endsWith(".ndjson") ? JSONL : name.endsWith(".json") ? JSON : null;
    }
}
