package dev.remold.io;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A private temporary file that no run leaves behind: on Unix its name is removed as soon as it is open, and
 * on Windows the system removes it with the process. Several threads may append and read at once.
 */
public final class TempFile implements AutoCloseable {
    private final Path directory;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

    /** Where temporary files go. */
    public static Path directory(Limits limits) {
        String chosen = System.getenv("TMPDIR");
        return limits.tmpDir() != null
                ? limits.tmpDir()
                : Path.of(chosen == null || chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
    }

    public TempFile(Limits limits) {
        directory = directory(limits);
        // Not Files.createTempFile, whose SecureRandom is slow to start. CREATE_NEW follows no link.
        Path file = directory.resolve(
                "remold-" + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36));
        Set<StandardOpenOption> options = EnumSet.of(
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            channel = file.getFileSystem().supportedFileAttributeViews().contains("posix")
                    ? FileChannel.open(
                            file,
                            options,
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                    : FileChannel.open(file, options);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Adds bytes at the end, and gives their position. */
    public long append(byte[] bytes, int offset, int length) {
        long position = size.getAndAdd(length);
        write(position, bytes, offset, length);
        return position;
    }

    /** Writes at any position, for a file that is not appended to. */
    public void write(long position, byte[] bytes, int offset, int length) {
        try {
            for (int done = 0; done < length; ) {
                done += channel.write(
                        ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, FileRange.STEP)),
                        position + done);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Fills the start of the array with bytes that have been written. */
    public void read(long position, byte[] bytes, int length) {
        try {
            new FileRange(channel, position, length).readNBytes(bytes, 0, length);
        } catch (IOException e) {
            throw IoFailures.reading("a temporary file in " + directory, e);
        }
    }

    public long size() {
        return size.get();
    }

    /** For random access. Closing it is closing this file. */
    public FileChannel channel() {
        return channel;
    }

    /** A stream that appends, and needs no closing. */
    public OutputStream output() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                append(bytes, offset, length);
            }
        };
    }

    /** All that has been appended so far, as a stream that needs no closing. */
    public InputStream input() {
        return new FileRange(channel, 0, size.get());
    }

    private InputOutputException failure(IOException cause) {
        Diagnostic reason =
                IoFailures.writing("a temporary file in " + directory, cause).diagnostic();
        return new InputOutputException(
                reason.withHelp("name a directory with room for the result, with --tmp-dir or TMPDIR"), cause);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException discarded) {
            // The content is no longer wanted.
        }
    }
}
