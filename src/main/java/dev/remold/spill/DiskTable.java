package dev.remold.spill;

import dev.remold.io.TempFile;
import dev.remold.json.Bytes;
import dev.remold.json.JsonScanner;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of bytes on disk, by extendible hashing: a log of entries, and {@link Bucket}s that point into it. The
 * buckets share a fixed amount of memory, so the more keys there are, the more often one needs the disk. No key may be
 * the start of another. One thread fills it; once that is done, any number may read it.
 */
final class DiskTable {
    private static final int LOG_BUFFER = 1 << 16;

    /** Most entries come with the read that finds their length. */
    private static final int FIRST_READ = 256;

    /** Random, so that no input can be made to collide. */
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

    private final long memoryBytes;
    private final TempFile slots;

    /** Each entry is its length, its key and its value. */
    private final TempFile log;

    private final Bytes logTail = new Bytes();
    private Bucket[] directory;
    private long bucketCount = 1;

    DiskTable(Scratch scratch, long memoryBytes) {
        this.memoryBytes = memoryBytes;
        slots = scratch.newFile();
        log = scratch.newFile();
        directory = new Bucket[] {new Bucket(slots, 0, 0, memoryBytes)};
    }

    /** The key followed by its value and padding, or null. */
    byte @Nullable [] get(Bytes key) {
        long hash = hash(key);
        byte[][] found = {null};
        bucket(hash).find(hash, position -> (found[0] = entry(position, key)) != null);
        return found[0];
    }

    /** Gives whether the key was new. */
    boolean put(Bytes key, Bytes value, boolean replaces) {
        long hash = hash(key);
        while (bucket(hash).isFull()) {
            split(hash);
        }
        Bucket bucket = bucket(hash);
        int known = bucket.find(hash, position -> entry(position, key) != null);
        if (known < 0) {
            bucket.add(hash, append(key, value));
        } else if (replaces) {
            bucket.set(known, hash, append(key, value));
        }
        return known < 0;
    }

    private Bucket bucket(long hash) {
        return directory[(int) hash & (directory.length - 1)];
    }

    private long append(Bytes key, Bytes value) {
        long position = log.size() + logTail.size();
        logTail.addInt(key.size() + value.size());
        logTail.add(key.array(), 0, key.size());
        logTail.add(value.array(), 0, value.size());
        if (logTail.size() >= LOG_BUFFER) {
            log.append(logTail.array(), 0, logTail.size());
            logTail.truncate(0);
        }
        return position;
    }

    /** The key and value at this position, with padding; null when that is another key. */
    private byte @Nullable [] entry(long position, Bytes key) {
        byte[] start = read(position, FIRST_READ);
        int end = Integer.BYTES + Bytes.intAt(start, 0);
        byte[] entry = Arrays.copyOfRange(
                end <= FIRST_READ ? start : read(position, end), Integer.BYTES, end + JsonScanner.PADDING);
        return end - Integer.BYTES >= key.size() && Arrays.equals(entry, 0, key.size(), key.array(), 0, key.size())
                ? entry
                : null;
    }

    private byte[] read(long position, int most) {
        long inTail = position - log.size();
        if (inTail >= 0) {
            return Arrays.copyOfRange(logTail.array(), (int) inTail, (int) inTail + most);
        }
        byte[] bytes = new byte[most];
        log.read(position, bytes, (int) Math.min(most, -inTail));
        return bytes;
    }

    /** Replaces the bucket of this hash by two, for the two values of the next bit. */
    private void split(long hash) {
        Bucket old = bucket(hash);
        int bit = 1 << old.depth;
        if (bit == directory.length) {
            directory = Arrays.copyOf(directory, 2 * bit);
            System.arraycopy(directory, 0, directory, bit, bit);
        }
        int depth = old.depth + 1;
        Bucket clear = new Bucket(slots, old.page, depth, memoryBytes >> depth);
        Bucket set = new Bucket(slots, bucketCount++, depth, memoryBytes >> depth);
        old.splitInto(clear, set);
        for (int i = (int) hash & (bit - 1); i < directory.length; i += bit) {
            directory[i] = (i & bit) == 0 ? clear : set;
        }
    }

    private long hash(Bytes key) {
        long hash = 0;
        for (int at = 0; at < key.size(); at += Long.BYTES) {
            hash = mix(hash ^ Bytes.wordAt(key.array(), at, key.size()));
        }
        return mix(hash);
    }

    private long mix(long word) {
        return word * multiplier ^ Math.multiplyHigh(word, multiplier);
    }
}
