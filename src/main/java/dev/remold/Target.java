package dev.remold;

import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a run writes to. */
public final class Target {
    final @Nullable Path file;
    final @Nullable OutputStream stream;
    final String name;

    private Target(@Nullable Path file, @Nullable OutputStream stream, String name) {
        this.file = file;
        this.stream = stream;
        this.name = name;
    }

    /**
     * A file, whose name tells its format and compression, or an existing directory, in which the input's file name is
     * used. A file is replaced only when the run succeeds, so it may be the input.
     */
    public static Target of(Path fileOrDirectory) {
        return new Target(fileOrDirectory, null, fileOrDirectory.toString());
    }

    /** A stream, which gets JSON or JSON Lines unless the options say otherwise, and is flushed but left open. {@code name} stands for it in messages. */
    public static Target of(OutputStream stream, String name) {
        return new Target(null, stream, name);
    }
}
