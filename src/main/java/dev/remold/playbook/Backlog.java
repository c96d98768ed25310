package dev.remold.playbook;

import dev.remold.io.FileRange;
import dev.remold.io.TempFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Bytes that wait on disk for their turn in a file. One thread at a time may use it. */
final class Backlog {
    private final TempFile disk;

    /** The position and the length of each piece. */
    private long[] pieces = new long[2];

    private int used;

    Backlog(TempFile disk) {
        this.disk = disk;
    }

    void add(byte[] bytes, int length) {
        long position = disk.append(bytes, 0, length);
        if (used > 0 && pieces[used - 2] + pieces[used - 1] == position) {
            pieces[used - 1] += length;
            return;
        }
        pieces = used == pieces.length ? Arrays.copyOf(pieces, used * 2) : pieces;
        pieces[used++] = position;
        pieces[used++] = length;
    }

    void transferTo(OutputStream out) throws IOException {
        for (int i = 0; i < used; i += 2) {
            new FileRange(disk.channel(), pieces[i], pieces[i + 1]).transferTo(out);
        }
    }
}
