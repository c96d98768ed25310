package dev.remold.spill;

import dev.remold.json.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Keyed records in the order of their arrival, each as the length of its key, its own length, the key and the record.
 * Reusable, and not thread-safe.
 */
final class Pile {
    static final int HEADER = 2 * Integer.BYTES;

    /** What sorting needs for each record. */
    private static final int INDEX_BYTES = 2 * (Long.BYTES + Integer.BYTES);

    private static final int FEW = 24;

    private final Bytes content = new Bytes();
    private int count;

    // While sorting: where each record starts, and eight bytes of its key.
    private int[] starts = new int[0];
    private long[] words = new long[0];
    private int[] spareStarts = starts;
    private long[] spareWords = words;

    void add(Bytes records, int recordCount) {
        content.add(records.array(), 0, records.size());
        count += recordCount;
    }

    long memoryBytes() {
        return content.size() + (long) count * INDEX_BYTES;
    }

    /** Hands the records over in the order of their keys, equal ones as they came, and empties the pile. */
    void drainInto(RunWriter run) {
        if (starts.length < count) {
            int room = count + count / 8;
            starts = new int[room];
            spareStarts = new int[room];
            words = new long[room];
            spareWords = new long[room];
        }
        for (int i = 0, at = 0; i < count; i++, at = end(at)) {
            starts[i] = at;
        }
        sort();
        for (int i = 0; i < count; i++) {
            run.add(content.array(), starts[i] + HEADER, keyEnd(starts[i]), end(starts[i]), 1);
        }
        content.truncate(0);
        count = 0;
    }

    private int keyEnd(int start) {
        return start + HEADER + Bytes.intAt(content.array(), start);
    }

    private int end(int start) {
        return keyEnd(start) + Bytes.intAt(content.array(), start + Integer.BYTES);
    }

    /** Records whose keys agree in the first {@code depth} bytes. */
    private record Tie(int from, int to, int depth) {}

    /** Orders by eight bytes of the keys at a time, and goes deeper only where they tie. */
    private void sort() {
        Deque<Tie> ties = new ArrayDeque<>();
        ties.push(new Tie(0, count, 0));
        while (!ties.isEmpty()) {
            Tie tie = ties.pop();
            long differing = loadWords(tie);
            if (tie.to - tie.from <= FEW) {
                insertionSort(tie.from, tie.to);
            } else {
                for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                    if ((differing >>> shift & 0xFF) != 0) {
                        countingSort(tie.from, tie.to, shift);
                    }
                }
            }
            findTies(tie, ties);
        }
    }

    /** Gives the bits in which the words differ. */
    private long loadWords(Tie tie) {
        long differing = 0;
        for (int i = tie.from; i < tie.to; i++) {
            words[i] = Bytes.wordAt(content.array(), starts[i] + HEADER + tie.depth, keyEnd(starts[i]));
            differing |= words[i] ^ words[tie.from];
        }
        return differing;
    }

    private void findTies(Tie sorted, Deque<Tie> ties) {
        int depth = sorted.depth + Long.BYTES;
        for (int from = sorted.from, to = from + 1; from < sorted.to; from = to++) {
            while (to < sorted.to && words[to] == words[from]) {
                to++;
            }
            // No key is the start of another, so when one ends here, all are equal.
            if (to - from > 1 && Bytes.intAt(content.array(), starts[from]) > depth) {
                ties.push(new Tie(from, to, depth));
            }
        }
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int start = starts[i];
            int place = i;
            for (; place > from && Long.compareUnsigned(words[place - 1], word) > 0; place--) {
                words[place] = words[place - 1];
                starts[place] = starts[place - 1];
            }
            words[place] = word;
            starts[place] = start;
        }
    }

    private void countingSort(int from, int to, int shift) {
        int[] places = new int[256];
        for (int i = from; i < to; i++) {
            places[(int) (words[i] >>> shift) & 0xFF]++;
        }
        for (int digit = 0, next = from; digit < places.length; digit++) {
            next += places[digit];
            places[digit] = next - places[digit];
        }
        for (int i = from; i < to; i++) {
            int place = places[(int) (words[i] >>> shift) & 0xFF]++;
            spareWords[place] = words[i];
            spareStarts[place] = starts[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareStarts, from, starts, from, to - from);
    }
}
