package dev.remold.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes one gzip member, whose blocks are compressed on several threads. Each starts with the end of the block before
 * as its dictionary, and ends on a byte boundary, so they join into one stream. The bytes depend only on the content.
 */
final class ParallelGzip extends OutputStream {
    private static final byte[] HEADER = {0x1F, (byte) 0x8B, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, (byte) 0xFF};
    private static final int BLOCK = 256 * 1024;
    private static final int WINDOW = 32 * 1024;
    private static final int MAX_PENDING = Math.min(16, 2 * Runtime.getRuntime().availableProcessors());

    private final OutputStream out;
    private final CRC32 checksum = new CRC32();
    private final Queue<CompletableFuture<byte[]>> pending = new ArrayDeque<>();
    private byte[] previous = new byte[0];
    private byte[] block = new byte[0];
    private int used;
    private long total;
    private boolean closed;

    ParallelGzip(OutputStream out) throws IOException {
        this.out = out;
        out.write(HEADER);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        if (closed) {
            throw new IOException("the file is closed");
        }
        checksum.update(bytes, offset, length);
        total += length;
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, BLOCK - used);
            if (block.length < used + count) {
                block = Arrays.copyOf(block, Math.min(BLOCK, 2 * (used + count)));
            }
            System.arraycopy(bytes, offset + done, block, used, count);
            used += count;
            done += count;
            if (used == BLOCK) {
                handOver();
            }
        }
    }

    private void handOver() throws IOException {
        byte[] before = previous;
        byte[] full = block;
        pending.add(CompletableFuture.supplyAsync(() -> deflate(before, full, BLOCK, false)));
        previous = full;
        block = new byte[BLOCK];
        used = 0;
        drainTo(MAX_PENDING);
    }

    private void drainTo(int most) throws IOException {
        while (pending.size() > most) {
            out.write(pending.remove().join());
        }
    }

    private static byte[] deflate(byte[] before, byte[] content, int length, boolean last) {
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        try {
            if (before.length > 0) {
                deflater.setDictionary(before, before.length - WINDOW, WINDOW);
            }
            deflater.setInput(content, 0, length);
            if (last) {
                deflater.finish();
            }
            ByteArrayOutputStream packed = new ByteArrayOutputStream(length / 4);
            byte[] piece = new byte[WINDOW];
            int count;
            do {
                count = deflater.deflate(piece, 0, piece.length, last ? Deflater.NO_FLUSH : Deflater.SYNC_FLUSH);
                packed.write(piece, 0, count);
            } while (last ? !deflater.finished() : count == piece.length);
            return packed.toByteArray();
        } finally {
            deflater.end();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (out) {
            byte[] end = deflate(previous, block, used, true);
            drainTo(0);
            out.write(end);
            out.write(ByteBuffer.allocate(2 * Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt((int) checksum.getValue())
                    .putInt((int) total)
                    .array());
        } finally {
            // A run keeps its ended files until all appear, and may have thousands.
            block = new byte[0];
            previous = block;
        }
    }
}
