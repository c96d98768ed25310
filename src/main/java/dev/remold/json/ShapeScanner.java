package dev.remold.json;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Scans a record that has the {@link Shape} of an earlier one. The bytes between its scalars are then known to be
 * valid, so they are only compared. The shapes form a tree, which branches where those bytes differ. Not thread-safe.
 */
final class ShapeScanner {
    /** Bounds the memory, counting the bytes of each gap and what is kept about it and about each shape. */
    private static final int ROOM = 1 << 19;

    private static final int COST_OF_GAP = 128;
    private static final int COST_OF_SHAPE = 512;
    private static final int MAX_VALUES = 1024;
    private static final int MAX_BRANCHES = 8;

    /** A block may have this many records of unknown shape, and one more for each {@link #HITS_PER_MISS} others. */
    private static final int FREE_MISSES = 32;

    private static final int HITS_PER_MISS = 4;
    private static final int LONGEST_REST = 512;

    /** The bytes from the start of a record or the end of a scalar to the next scalar or the end of the record. */
    private static final class Gap {
        private static final int WORDS_LENGTH = 3 * Long.BYTES;

        final byte[] text;
        final int length;
        private final long word0;
        private final long word1;
        private final long word2;
        private final long mask0;
        private final long mask1;
        private final long mask2;

        /** The slot of the scalar that follows, counted from the record's, and the key's part of its head. */
        int slot;

        int key;

        /** Set when the record ends here. */
        @Nullable
        Shape shape;

        @Nullable
        Gap next;

        /** What to try when other bytes are here. */
        @Nullable
        Gap other;

        Gap(byte[] text) {
            this.text = text;
            length = text.length;
            byte[] padded = Arrays.copyOf(text, WORDS_LENGTH);
            word0 = Words.get(padded, 0);
            word1 = Words.get(padded, 8);
            word2 = Words.get(padded, 16);
            mask0 = Words.mask(length);
            mask1 = Words.mask(length - 8);
            mask2 = Words.mask(length - 16);
        }

        boolean isAt(byte[] in, int at) {
            long difference = ((Words.get(in, at + 16) & mask2) ^ word2)
                    | ((Words.get(in, at + 8) & mask1) ^ word1)
                    | ((Words.get(in, at) & mask0) ^ word0);
            return difference == 0 && (length <= WORDS_LENGTH || restIsAt(in, at));
        }

        private boolean restIsAt(byte[] in, int at) {
            return length <= in.length - at
                    && Arrays.equals(text, WORDS_LENGTH, length, in, at + WORDS_LENGTH, at + length);
        }
    }

    private final ScalarScanner scalars = new ScalarScanner();

    /** Its {@code next} is the first gap of a record. */
    private final Gap root = new Gap(new byte[0]);

    /** A record has no key, so its head holds the number of its shape instead; zero for none. */
    private @Nullable Shape[] byNumber = new Shape[2];

    private int shapes;
    private int room = ROOM;
    private int mostSlots;
    private int credit = FREE_MISSES * HITS_PER_MISS;
    private int blocksToRest;
    private int lastRest;

    /** Whether the records have been so unlike that trying their shapes would cost more than it saves. */
    boolean isResting() {
        return credit < 0;
    }

    /** Each rest is far longer than the one before, and what was learnt before it is forgotten. */
    void nextBlock() {
        if (isResting()) {
            if (blocksToRest == 0) {
                lastRest = Math.min(8 * lastRest + 1, LONGEST_REST);
                blocksToRest = lastRest;
            }
            if (--blocksToRest > 0) {
                return;
            }
            root.next = null;
            shapes = 0;
            room = ROOM;
        }
        credit = Math.min(credit, 0) + FREE_MISSES * HITS_PER_MISS;
    }

    /** How much of the tape {@link #scan} may write to. */
    int mostSlots() {
        return mostSlots;
    }

    /** The shape of the record with this head, if it was scanned here. */
    @Nullable
    Shape of(int head) {
        return byNumber[head >>> Tape.KEY_SHIFT];
    }

    /** Notes the record at {@code start} on the tape, from slot {@code record} on. Null when its shape is unknown. */
    @Nullable
    Shape scan(byte[] in, int start, int[] tape, int record) {
        int at = start;
        int flags = 0;
        Gap gap = root.next;
        while (gap != null) {
            if (!gap.isAt(in, at)) {
                gap = gap.other;
                continue;
            }
            if (gap.shape != null) {
                tape[record + Tape.START] = start;
                gap.shape.noteContainers(tape, record, flags & Tape.REWRITE);
                credit++;
                return gap.shape;
            }
            int from = at + gap.length;
            byte first = in[from];
            int head = Tape.STRING;
            if (first == '"') {
                at = ScalarScanner.plainRun(in, from + 1);
                if (in[at++] != '"') {
                    at = scalars.restOfString(in, at - 1);
                    head = scalars.head;
                    flags |= head;
                }
            } else if (first > ' ' && first != '{' && first != '[' && first != ']') {
                at = scalars.numberOrWord(in, from);
                head = scalars.head;
            } else {
                gap = gap.other;
                continue;
            }
            int slot = record + gap.slot;
            tape[slot + Tape.SPAN] = Tape.WIDTH;
            tape[slot + Tape.END] = at;
            tape[slot + Tape.START] = from;
            tape[slot] = head | gap.key;
            gap = gap.next;
        }
        credit -= HITS_PER_MISS;
        return null;
    }

    /** Adds the shape of a record that was scanned the long way, if there is room. */
    void learn(byte[] in, int record, int[] tape, int newlines) {
        if (room < 0 || !suits(tape, record)) {
            return;
        }
        int end = record + tape[record + Tape.SPAN];
        int from = tape[record + Tape.START];
        Gap gap = root;
        for (int slot = record; slot < end && gap != null; slot += Tape.WIDTH) {
            if (!Tape.isContainer(tape[slot])) {
                gap = branch(gap, in, from, tape[slot + Tape.START]);
                if (gap != null) {
                    gap.slot = slot - record;
                    gap.key = tape[slot] >>> Tape.KEY_SHIFT << Tape.KEY_SHIFT;
                }
                from = tape[slot + Tape.END];
            }
        }
        mostSlots = Math.max(mostSlots, end - record);
        gap = gap == null ? null : branch(gap, in, from, tape[record + Tape.END]);
        if (gap != null) {
            if (++shapes == byNumber.length) {
                byNumber = Arrays.copyOf(byNumber, 2 * shapes);
            }
            gap.shape = new Shape(tape, record, newlines, shapes);
            byNumber[shapes] = gap.shape;
            room -= COST_OF_SHAPE + (end - record) * Integer.BYTES;
        }
    }

    /** A string that is not in output form has marked the containers around it, which the next record need not do. */
    private static boolean suits(int[] tape, int record) {
        int slots = tape[record + Tape.SPAN];
        boolean suits = (tape[record] & Tape.KIND) == Tape.OBJECT && slots <= MAX_VALUES * Tape.WIDTH;
        for (int slot = record; suits && slot < record + slots; slot += Tape.WIDTH) {
            suits = Tape.isContainer(tape[slot]) || (tape[slot] & Tape.REWRITE) == 0;
        }
        return suits;
    }

    /** The gap with these bytes after {@code before}, added if need be. Null when there is no room for it. */
    private @Nullable Gap branch(Gap before, byte[] in, int from, int to) {
        Gap last = null;
        int branches = 0;
        for (Gap gap = before.next; gap != null; last = gap, gap = gap.other, branches++) {
            if (Arrays.equals(gap.text, 0, gap.length, in, from, to)) {
                return gap;
            }
        }
        if (branches == MAX_BRANCHES || to - from > room) {
            return null;
        }
        Gap added = new Gap(Arrays.copyOfRange(in, from, to));
        room -= COST_OF_GAP + added.length;
        if (last == null) {
            before.next = added;
        } else {
            last.other = added;
        }
        return added;
    }
}
