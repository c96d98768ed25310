package dev.remold.io;

import dev.remold.spi.InputOutputException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Opens a file for reading. */
public final class InputFile {
    private InputFile() {}

    /**
     * The file's content, decompressed if its name says so.
     *
     * @param progress gets the number of the file's own bytes after each read
     */
    public static InputStream open(Path file, LongConsumer progress) {
        if (Files.isDirectory(file)) {
            throw new InputOutputException(
                    file + " is a directory",
                    "name a file; only a project file, without an address, runs on a directory");
        }
        try {
            InputStream raw = counted(
                    isSpecial(file) ? new FileInputStream(file.toFile()) : Files.newInputStream(file), progress);
            try {
                return Compression.of(file.toString()).decompress(raw);
            } catch (IOException | RuntimeException e) {
                raw.close();
                throw e;
            }
        } catch (IOException e) {
            throw IoFailures.reading(file.toString(), e);
        }
    }

    /** A channel's stream says better why a file will not open, but on a named pipe it fails to say what has arrived. */
    private static boolean isSpecial(Path file) {
        return Files.isReadable(file) && !Files.isRegularFile(file);
    }

    /** Whether the file's own bytes are its content, and can be read in any order. */
    public static boolean isPlain(Path file) {
        return Files.isRegularFile(file) && Compression.of(file.toString()) == Compression.NONE;
    }

    /** The rest of a stream as a temporary file, which closing the channel removes. */
    public static FileChannel copy(InputStream in, Limits limits) throws IOException {
        TempFile copy = new TempFile(limits);
        try {
            in.transferTo(copy.output());
            return copy.channel();
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    /** A caller's stream, which closing the result leaves open. */
    public static InputStream borrow(InputStream in, LongConsumer progress) {
        return new FilterInputStream(counted(in, progress)) {
            @Override
            public void close() {}
        };
    }

    private static InputStream counted(InputStream in, LongConsumer progress) {
        return new FilterInputStream(in) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                progress.accept(Math.max(0, count));
                return count;
            }
        };
    }
}
