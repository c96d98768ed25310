package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import dev.remold.json.SortKey;
import dev.remold.json.Trees;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map from text to values, or a set of texts, of any size. It is in memory while the {@link Scratch} has room,
 * and then goes on on disk. One thread fills it; once that is done, any number may read it.
 */
public final class TextMap {
    /** Estimates for the heap: a hash map's entry with its string, and nodes for each byte that they pack to. */
    private static final int ENTRY_BYTES = 96;

    private static final int NODE_BYTES = 6;

    private final Scratch scratch;
    private final Map<String, JsonNode> held = new HashMap<>();
    private final Bytes packed = new Bytes();
    private final Packer packer = new Packer(packed);
    private final Bytes keyBytes = new Bytes();
    private long reserved;
    private @Nullable DiskTable overflow;

    public TextMap(Scratch scratch) {
        this.scratch = scratch;
    }

    /** Adds a key with the value null, unless it is there. Gives whether it was new. */
    public boolean add(String key) {
        return !held.containsKey(key) && store(key, NullNode.instance, false);
    }

    /** Sets a key to a copy of the value. */
    public void put(String key, JsonNode value) {
        store(key, value, true);
    }

    private boolean store(String key, JsonNode value, boolean replaces) {
        if (overflow == null && reserve(key, value)) {
            return held.put(key, Trees.detach(value)) == null;
        }
        if (overflow == null) {
            overflow = spill();
        }
        if (replaces) {
            held.remove(key);
        }
        return overflow.put(bytes(key, keyBytes), pack(value), replaces);
    }

    /** Moves half of the entries to disk, whose index makes better use of their memory. */
    private DiskTable spill() {
        DiskTable table = new DiskTable(scratch, Math.max(reserved / 2, scratch.share(16, Integer.MAX_VALUE)));
        Iterator<Map.Entry<String, JsonNode>> entries = held.entrySet().iterator();
        for (int left = held.size() / 2; left > 0; left--) {
            Map.Entry<String, JsonNode> entry = entries.next();
            table.put(bytes(entry.getKey(), keyBytes), pack(entry.getValue()), true);
            entries.remove();
        }
        return table;
    }

    private boolean reserve(String key, JsonNode value) {
        long bytes = ENTRY_BYTES
                + 2L * key.length()
                + (long) NODE_BYTES * pack(value).size();
        boolean fits = scratch.reserve(bytes);
        reserved += fits ? bytes : 0;
        return fits;
    }

    /** Valid until the next call. */
    private Bytes pack(JsonNode value) {
        packed.truncate(0);
        packer.write(value, Demand.ALL);
        return packed;
    }

    /** The value, which may be kept; null when the key is absent. */
    public @Nullable JsonNode get(String key) {
        JsonNode value = held.get(key);
        if (value != null || overflow == null) {
            return value;
        }
        Bytes wanted = bytes(key, new Bytes());
        byte[] entry = overflow.get(wanted);
        return entry == null
                ? null
                : new Unpacker(false).reset(entry, wanted.size()).read(Demand.ALL);
    }

    private static Bytes bytes(String key, Bytes bytes) {
        bytes.truncate(0);
        new SortKey(bytes).write(TextNode.valueOf(key));
        return bytes;
    }
}
