package dev.remold;

import static java.util.Objects.requireNonNull;

import dev.remold.io.InputFile;
import dev.remold.io.IoFailures;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Where a run reads from. */
public final class Source {
    final @Nullable Path file;
    private final @Nullable InputStream stream;
    final String name;

    private Source(@Nullable Path file, @Nullable InputStream stream, String name) {
        this.file = file;
        this.stream = stream;
        this.name = name;
    }

    /** A file, whose name tells its format and compression. */
    public static Source of(Path file) {
        return new Source(file, null, file.toString());
    }

    /** A stream, JSON unless the options say otherwise, which is read to its end and left open. {@code name} stands for it in messages. */
    public static Source of(InputStream stream, String name) {
        return new Source(null, stream, name);
    }

    /** The content. Closing it leaves a caller's stream open. */
    InputStream open(LongConsumer progress) {
        return file == null ? InputFile.borrow(requireNonNull(stream), progress) : InputFile.open(file, progress);
    }

    /** Refuses to write a run's rejects or report over the input. */
    void checkNotReplacedByAccounts(RunOptions options) {
        checkNotReplacedBy(options.rejects, "the rejects");
        checkNotReplacedBy(options.report, "the report");
    }

    /**
     * Refuses to write over this input, under whatever name.
     *
     * @param what names the output in the message
     * @throws InputOutputException when they are one file
     */
    public void checkNotReplacedBy(@Nullable Path output, String what) {
        try {
            if (file != null
                    && output != null
                    && Files.isRegularFile(file)
                    && Files.exists(output)
                    && Files.isSameFile(file, output)) {
                throw new InputOutputException(what + " would replace the input " + name, "name another file");
            }
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }
}
