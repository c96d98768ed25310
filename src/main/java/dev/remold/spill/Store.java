package dev.remold.spill;

import static java.util.Objects.requireNonNull;

import dev.remold.io.TempFile;
import dev.remold.json.Bytes;
import dev.remold.json.JsonScanner;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps blocks of bytes in memory while the {@link Scratch} has room, and else in one file. Thread-safe. */
final class Store {
    /** Bytes that were stored. */
    static final class Block {
        private final byte @Nullable [] held;
        private final @Nullable TempFile file;
        private final long position;
        final int length;

        private Block(byte @Nullable [] held, @Nullable TempFile file, long position, int length) {
            this.held = held;
            this.file = file;
            this.position = position;
            this.length = length;
        }

        /** The content, with padding, which nobody may change. One that is not in memory is read into the buffer. */
        byte[] load(Bytes buffer) {
            if (held != null) {
                return held;
            }
            buffer.truncate(0);
            buffer.extend(length);
            requireNonNull(file).read(position, buffer.array(), length);
            return buffer.array();
        }

        /** The memory that loading it takes. */
        int loadBytes() {
            return held == null ? length : 0;
        }
    }

    /** The size at which a block should be stored. */
    final int blockBytes;

    private final Scratch scratch;
    private @Nullable TempFile file;
    private long reserved;

    Store(Scratch scratch) {
        this.scratch = scratch;
        this.blockBytes = scratch.share(2048, 1 << 16);
    }

    /** Stores the buffer's content, and empties it. */
    Block take(Bytes content) {
        int length = content.size();
        TempFile target = placeFor(length);
        content.truncate(0);
        return target == null
                ? new Block(Arrays.copyOf(content.array(), length + JsonScanner.PADDING), null, 0, length)
                : new Block(null, target, target.append(content.array(), 0, length), length);
    }

    /** Null for memory. */
    private synchronized @Nullable TempFile placeFor(int length) {
        if (file == null && scratch.reserve(length)) {
            reserved += length;
            return null;
        }
        if (file == null) {
            file = scratch.newFile();
        }
        return file;
    }

    /** Gives the memory back and removes the file, once no block is needed any more. */
    synchronized void discard() {
        scratch.release(reserved);
        reserved = 0;
        if (file != null) {
            file.close();
        }
    }
}
