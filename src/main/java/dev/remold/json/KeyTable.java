package dev.remold.json;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.spi.DataException;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** The member names that one scanner has met. */
final class KeyTable {
    private static final int MAX_KEYS = 1 << (Integer.SIZE - Tape.KEY_SHIFT);

    /** Names after this many are likely data, which no rule mentions. */
    private static final int SHARED_NAMES = 512;

    /** Soft, so that a pooled thread does not keep these classes loaded. */
    private static final ThreadLocal<SoftReference<KeyTable>> OF_THREAD = new ThreadLocal<>();

    /** Numbers the objects that are checked for repeated keys. */
    long repeatChecks;

    /** Random, so that no input can be made to collide. */
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

    /** Only appended to, so a tape may keep an earlier array. */
    Key[] byId = new Key[64];

    /** Stands for the member that holds a top-level value. */
    final Key root;

    private Key[] buckets = new Key[256];
    private int ids;
    private int spellings;
    private long tokenBytes;

    KeyTable() {
        root = find(Arrays.copyOf(new byte[] {'"', '"'}, 2 + JsonScanner.PADDING), 0, 2, 0);
    }

    /** For a scan that ends before the thread's next one starts. */
    static KeyTable ofThread() {
        SoftReference<KeyTable> kept = OF_THREAD.get();
        KeyTable table = kept == null ? null : kept.get();
        if (table == null || table.isCrowded()) {
            table = new KeyTable();
            OF_THREAD.set(new SoftReference<>(table));
        }
        return table;
    }

    /** Whether the names are so many that they are likely data, which is not worth remembering. */
    boolean isCrowded() {
        return spellings > 8192 || tokenBytes > 1 << 20;
    }

    /** The key for a valid string token with these {@link Tape} flags. */
    Key find(byte[] bytes, int start, int end, int flags) {
        int mask = buckets.length - 1;
        for (int i = hash(bytes, start, end) & mask; buckets[i] != null; i = (i + 1) & mask) {
            if (buckets[i].isAt(bytes, start)) {
                return buckets[i];
            }
        }
        return add(bytes, start, end, flags);
    }

    private Key add(byte[] bytes, int start, int end, int flags) {
        byte[] token = Arrays.copyOfRange(bytes, start, end);
        String decoded = LazyText.decode(bytes, start, end, flags);
        String name = spellings < SHARED_NAMES ? Members.name(decoded) : decoded;
        byte[] written = (flags & Tape.REWRITE) == 0 ? token : Json.toBytes(TextNode.valueOf(name));
        Key key;
        if (Arrays.equals(token, written)) {
            key = new Key(token, name, ids, 0);
            register(key);
        } else {
            byte[] padded = Arrays.copyOf(written, written.length + JsonScanner.PADDING);
            key = new Key(token, name, find(padded, 0, written.length, Tape.ESCAPED).id, Tape.REWRITE);
        }
        tokenBytes += token.length;
        if (++spellings * 2 > buckets.length) {
            Key[] old = buckets;
            buckets = new Key[old.length * 4];
            for (Key each : old) {
                if (each != null) {
                    place(each);
                }
            }
        }
        place(key);
        return key;
    }

    private void register(Key key) {
        if (ids == MAX_KEYS) {
            throw new DataException("one value has more than " + MAX_KEYS + " different keys", "split it into records");
        }
        if (ids == byId.length) {
            byId = Arrays.copyOf(byId, ids * 2);
        }
        byId[ids++] = key;
    }

    private void place(Key key) {
        int mask = buckets.length - 1;
        int i = hash(Arrays.copyOf(key.token, key.token.length + 8), 0, key.token.length) & mask;
        while (buckets[i] != null) {
            i = (i + 1) & mask;
        }
        buckets[i] = key;
    }

    private int hash(byte[] bytes, int start, int end) {
        long hash = 0;
        for (int at = start; at < end; at += 8) {
            hash = (hash ^ (Words.get(bytes, at) & Words.mask(end - at))) * multiplier;
            hash ^= hash >>> 32;
        }
        return (int) ((hash * multiplier) >>> 32);
    }
}
