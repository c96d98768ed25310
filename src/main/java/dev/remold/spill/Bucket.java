package dev.remold.spill;

import dev.remold.io.TempFile;
import dev.remold.json.Bytes;
import java.util.function.LongPredicate;

/**
 * One page of a {@link DiskTable}'s slots, each a hash and the position of an entry. In memory it has a Bloom filter,
 * which spares most new keys a read, and its newest slots, which are written together.
 */
final class Bucket {
    private static final int SLOT_BYTES = 2 * Long.BYTES;
    private static final int SLOTS = 512;

    /** This object, the head of its array, and its places in the directory. */
    private static final int OWN_BYTES = 72;

    /** Twelve bits for each slot. More would spare no more reads. */
    private static final int MAX_FILTER_WORDS = 96;

    private static final int MAX_WAITING = 64;

    final long page;

    /** Its hashes agree in this many of their lowest bits. */
    final int depth;

    private final TempFile file;

    /** The filter, and then two words for each slot that waits to be written. */
    private final long[] words;

    private final int filterWords;
    private int written;
    private int size;

    Bucket(TempFile file, long page, int depth, long memoryBytes) {
        this.file = file;
        this.page = page;
        this.depth = depth;
        long room = (memoryBytes - OWN_BYTES) / Long.BYTES;
        filterWords = (int) Math.max(1, Math.min(MAX_FILTER_WORDS, room * 3 / 5));
        words = new long[filterWords + 2 * (int) Math.max(1, Math.min(MAX_WAITING, (room - filterWords) / 2))];
    }

    boolean isFull() {
        return size == SLOTS;
    }

    /** The slot with this hash whose position passes the test, or -1. */
    int find(long hash, LongPredicate isWanted) {
        if ((~words[filterWord(hash)] & filterBits(hash)) != 0) {
            return -1;
        }
        for (int slot = written; slot < size; slot++) {
            if (words[waiting(slot)] == hash && isWanted.test(words[waiting(slot) + 1])) {
                return slot;
            }
        }
        byte[] slots = read();
        for (int at = 0; at < slots.length; at += SLOT_BYTES) {
            if (Bytes.longAt(slots, at) == hash && isWanted.test(Bytes.longAt(slots, at + Long.BYTES))) {
                return at / SLOT_BYTES;
            }
        }
        return -1;
    }

    void add(long hash, long position) {
        note(hash);
        set(size++, hash, position);
        if (waiting(size) == words.length) {
            flush();
        }
    }

    void set(int slot, long hash, long position) {
        if (slot >= written) {
            words[waiting(slot)] = hash;
            words[waiting(slot) + 1] = position;
        } else {
            Bytes bytes = new Bytes();
            bytes.addLong(hash);
            bytes.addLong(position);
            write(slot, bytes);
        }
    }

    /** Gives each slot to one of two empty buckets, by the next bit of its hash. */
    void splitInto(Bucket clear, Bucket set) {
        flush();
        byte[] slots = read();
        clear.take(slots, depth, 0);
        set.take(slots, depth, 1);
    }

    private void take(byte[] slots, int bit, int value) {
        Bytes taken = new Bytes();
        for (int at = 0; at < slots.length; at += SLOT_BYTES) {
            long hash = Bytes.longAt(slots, at);
            if ((hash >>> bit & 1) == value) {
                note(hash);
                taken.add(slots, at, SLOT_BYTES);
            }
        }
        write(0, taken);
        size = taken.size() / SLOT_BYTES;
        written = size;
    }

    private void flush() {
        Bytes bytes = new Bytes();
        for (int at = filterWords; at < waiting(size); at++) {
            bytes.addLong(words[at]);
        }
        write(written, bytes);
        written = size;
    }

    private int waiting(int slot) {
        return filterWords + 2 * (slot - written);
    }

    private void note(long hash) {
        words[filterWord(hash)] |= filterBits(hash);
    }

    // The filter takes the high bits of a hash, as the directory takes the low ones.
    private int filterWord(long hash) {
        return (int) (((hash >>> 48) * filterWords) >>> 16);
    }

    private static long filterBits(long hash) {
        return 1L << (hash >>> 30) | 1L << (hash >>> 36) | 1L << (hash >>> 42);
    }

    private byte[] read() {
        byte[] slots = new byte[written * SLOT_BYTES];
        file.read(page * SLOTS * SLOT_BYTES, slots, slots.length);
        return slots;
    }

    private void write(int slot, Bytes slots) {
        file.write((page * SLOTS + slot) * SLOT_BYTES, slots.array(), 0, slots.size());
    }
}
