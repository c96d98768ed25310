package dev.remold.spill;

import dev.remold.io.TempFile;
import dev.remold.json.Bytes;
import dev.remold.json.JsonScanner;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of bytes on disk, by extendible hashing: a log of entries, and buckets that point into it. A look-up
 * reads one bucket, and memory grows by less than a byte for each key. No key may be the start of another.
 */
final class DiskTable {
    /** A slot is the key's hash, and the position and length of its entry. */
    private static final int SLOT = 2 * Long.BYTES + Integer.BYTES;

    private static final int SLOTS = 200;
    private static final int LOG_BUFFER = 1 << 16;

    /** Holds the keys whose hashes agree in the lowest {@code depth} bits. */
    private static final class Bucket {
        final long position;
        int depth;
        int size;

        Bucket(long position, int depth) {
            this.position = position;
            this.depth = depth;
        }
    }

    /** Random, so that no input can be made to collide. */
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

    private final TempFile buckets;
    private final TempFile log;
    private final Bytes logTail = new Bytes();
    private Bucket[] directory = {new Bucket(0, 0)};
    private long bucketCount = 1;

    DiskTable(Scratch scratch) {
        buckets = scratch.newFile();
        log = scratch.newFile();
    }

    /** The key followed by its value and padding, or null. */
    byte @Nullable [] get(Bytes key) {
        long hash = hash(key);
        byte[] slots = slots(bucket(hash));
        int slot = find(slots, hash, key);
        return slot < 0 ? null : entry(slots, slot);
    }

    /** Gives whether the key was new. */
    boolean put(Bytes key, Bytes value, boolean replaces) {
        long hash = hash(key);
        while (bucket(hash).size == SLOTS) {
            split(bucket(hash), hash);
        }
        Bucket bucket = bucket(hash);
        int known = find(slots(bucket), hash, key);
        if (known < 0 || replaces) {
            Bytes slot = new Bytes();
            slot.addLong(hash);
            slot.addLong(log.size() + logTail.size());
            slot.addInt(key.size() + value.size());
            buckets.write(bucket.position + (known < 0 ? bucket.size++ * SLOT : known), slot.array(), 0, SLOT);
            logTail.add(key.array(), 0, key.size());
            logTail.add(value.array(), 0, value.size());
            if (logTail.size() >= LOG_BUFFER) {
                log.append(logTail.array(), 0, logTail.size());
                logTail.truncate(0);
            }
        }
        return known < 0;
    }

    private Bucket bucket(long hash) {
        return directory[(int) hash & (directory.length - 1)];
    }

    private byte[] slots(Bucket bucket) {
        byte[] slots = new byte[bucket.size * SLOT];
        buckets.read(bucket.position, slots, slots.length);
        return slots;
    }

    private int find(byte[] slots, long hash, Bytes key) {
        for (int slot = 0; slot < slots.length; slot += SLOT) {
            if (Bytes.longAt(slots, slot) == hash) {
                byte[] entry = entry(slots, slot);
                if (entry.length >= key.size() && Arrays.equals(entry, 0, key.size(), key.array(), 0, key.size())) {
                    return slot;
                }
            }
        }
        return -1;
    }

    private byte[] entry(byte[] slots, int slot) {
        long position = Bytes.longAt(slots, slot + Long.BYTES);
        int length = Bytes.intAt(slots, slot + 2 * Long.BYTES);
        byte[] entry = new byte[length + JsonScanner.PADDING];
        if (position < log.size()) {
            log.read(position, entry, length);
        } else {
            System.arraycopy(logTail.array(), (int) (position - log.size()), entry, 0, length);
        }
        return entry;
    }

    /** Moves the keys whose next bit is set to a new bucket. */
    private void split(Bucket old, long anyHash) {
        int bit = 1 << old.depth++;
        if (bit == directory.length) {
            directory = Arrays.copyOf(directory, 2 * bit);
            System.arraycopy(directory, 0, directory, bit, bit);
        }
        Bucket added = new Bucket(bucketCount++ * SLOTS * SLOT, old.depth);
        for (int i = ((int) anyHash & (bit - 1)) | bit; i < directory.length; i += 2 * bit) {
            directory[i] = added;
        }
        byte[] slots = slots(old);
        for (Bucket half : List.of(old, added)) {
            Bytes kept = new Bytes();
            for (int slot = 0; slot < slots.length; slot += SLOT) {
                if (bucket(Bytes.longAt(slots, slot)).position == half.position) {
                    kept.add(slots, slot, SLOT);
                }
            }
            half.size = kept.size() / SLOT;
            buckets.write(half.position, kept.array(), 0, kept.size());
        }
    }

    private long hash(Bytes key) {
        long hash = 0;
        for (int at = 0; at < key.size(); at += Long.BYTES) {
            long mixed = hash ^ Bytes.wordAt(key.array(), at, key.size());
            hash = mixed * multiplier ^ Math.multiplyHigh(mixed, multiplier);
        }
        return hash ^ hash >>> 32;
    }
}
