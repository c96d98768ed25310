package dev.remold.spill;

import dev.remold.json.Bytes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of several runs in the order of their keys, and those of earlier runs first. Not thread-safe. */
final class Merge {
    /** The current entry of one run. */
    static final class Cursor {
        private final List<Store.Block> blocks;
        private final Bytes buffer = new Bytes();
        private int block = -1;
        private boolean ended;

        /** The start of the key, which settles most comparisons. */
        private long firstWord;

        private long secondWord;

        byte[] bytes = new byte[0];
        int key;
        int records;
        int end;
        int count;

        private Cursor(List<Store.Block> blocks) {
            this.blocks = blocks;
            advance();
        }

        private void advance() {
            if (block < 0 || end == blocks.get(block).length) {
                if (++block == blocks.size()) {
                    ended = true;
                    firstWord = -1; // Above every key.
                    return;
                }
                bytes = blocks.get(block).load(buffer);
                end = 0;
            }
            int entry = end;
            key = entry + RunWriter.HEADER;
            records = key + Bytes.intAt(bytes, entry);
            end = records + Bytes.intAt(bytes, entry + Integer.BYTES);
            count = Bytes.intAt(bytes, entry + 2 * Integer.BYTES);
            firstWord = Bytes.wordAt(bytes, key, records);
            secondWord = Bytes.wordAt(bytes, key + Long.BYTES, records);
        }

        Page page() {
            return new Page(blocks.get(block), records, count);
        }

        private boolean isAfter(Cursor other) {
            if (firstWord != other.firstWord) {
                return Long.compareUnsigned(firstWord, other.firstWord) > 0;
            }
            if (secondWord != other.secondWord) {
                return Long.compareUnsigned(secondWord, other.secondWord) > 0;
            }
            return !ended
                    && records - key > 2 * Long.BYTES
                    && Arrays.compareUnsigned(bytes, key, records, other.bytes, other.key, other.records) > 0;
        }
    }

    private final Cursor[] cursors;

    /** A tournament: node {@code n} holds the winner of nodes {@code 2n} and {@code 2n + 1}, and the leaves are the runs. */
    private final int[] winners;

    Merge(List<List<Store.Block>> runs) {
        cursors = new Cursor[Math.max(1, Integer.highestOneBit(2 * runs.size() - 1))];
        winners = new int[2 * cursors.length];
        for (int i = 0; i < cursors.length; i++) {
            cursors[i] = new Cursor(i < runs.size() ? runs.get(i) : List.of());
            winners[cursors.length + i] = i;
        }
        for (int node = cursors.length - 1; node > 0; node--) {
            play(node);
        }
    }

    private void play(int node) {
        int earlier = winners[2 * node];
        int later = winners[2 * node + 1];
        winners[node] = cursors[earlier].isAfter(cursors[later]) ? later : earlier;
    }

    /** The least entry, which is valid until {@link #advance}; null at the end. */
    @Nullable
    Cursor least() {
        Cursor least = cursors[winners[1]];
        return least.ended ? null : least;
    }

    void advance() {
        int run = winners[1];
        cursors[run].advance();
        for (int node = (cursors.length + run) / 2; node > 0; node /= 2) {
            play(node);
        }
    }
}
