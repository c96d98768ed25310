package dev.remold.spill;

import dev.remold.json.Bytes;
import dev.remold.json.SortKey;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a run: blocks of entries in the order of their keys. An entry is the length of its key, the length and the
 * number of its records, the key, and the records. So a key that many records share is stored and merged once a block.
 */
final class RunWriter {
    static final int HEADER = 3 * Integer.BYTES;

    private final Store store;
    private final boolean keepsFirstOnly;
    private final List<Store.Block> blocks = new ArrayList<>();
    private final Bytes block = new Bytes();

    // The open entry, if the block is not empty.
    private int entry;
    private int keyEnd;
    private int count;

    RunWriter(Store store, boolean keepsFirstOnly) {
        this.store = store;
        this.keepsFirstOnly = keepsFirstOnly;
    }

    /** Adds a key and the records that follow it up to {@code end}. */
    void add(byte[] bytes, int key, int records, int end, int recordCount) {
        boolean continues = count > 0 && SortKey.same(block.array(), entry + HEADER, keyEnd, bytes, key, records);
        if (continues && keepsFirstOnly) {
            return;
        }
        if (continues && block.size() < store.blockBytes) {
            block.add(bytes, records, end - records);
            count += recordCount;
            return;
        }
        closeEntry(store.blockBytes);
        entry = block.extend(HEADER);
        keyEnd = block.size() + records - key;
        block.add(bytes, key, end - key);
        count = recordCount;
    }

    private void closeEntry(int full) {
        if (count > 0) {
            block.setInt(entry, keyEnd - entry - HEADER);
            block.setInt(entry + Integer.BYTES, block.size() - keyEnd);
            block.setInt(entry + 2 * Integer.BYTES, count);
        }
        if (block.size() >= full) {
            blocks.add(store.take(block));
        }
    }

    List<Store.Block> finish() {
        closeEntry(1);
        return blocks;
    }
}
