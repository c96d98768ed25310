package dev.remold.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A part of an open file as a stream. Any number of them may read one channel at once, and none closes it. */
public final class FileRange extends InputStream {
    /** A channel allocates native memory of the size that is asked for. */
    static final int STEP = 1 << 20;

    private final FileChannel channel;
    private final long end;
    private long position;

    public FileRange(FileChannel channel, long start, long length) {
        this.channel = channel;
        this.position = start;
        this.end = start + length;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (position >= end) {
            return length == 0 ? 0 : -1;
        }
        int count = channel.read(ByteBuffer.wrap(bytes, offset, Math.min(length, available())), position);
        if (count < 0) {
            throw new EOFException();
        }
        position += count;
        return count;
    }

    @Override
    public int available() {
        return (int) Math.min(end - position, STEP);
    }
}
