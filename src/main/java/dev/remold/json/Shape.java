package dev.remold.json;

import org.jspecify.annotations.Nullable;

/**
 * What records share that differ only in their strings, numbers and words: the slots of their objects and arrays, and
 * so the place of every member. It remembers what was looked up in them. Belongs to one scanner.
 */
final class Shape {
    /** The ints of {@link #containers} for each one. */
    private static final int STRIDE = 7;

    private static final int REMEMBERED_PATHS = 64;

    /** The ints that a record takes on the tape. */
    final int slots;

    final int newlines;

    /**
     * For each object and array: its slot, head and span, and for its start and its end an int of the tape and the
     * distance from the position that this holds. Places on the tape count from the record's slot.
     */
    private final int[] containers;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Offset(String[] path, int offset) {}

    private record Located(FieldTree tree, FieldTree.@Nullable Places places) {}

    // Set without a lock: each entry is immutable, and a second thread merely looks again.
    private final @Nullable Offset[] offsets = new Offset[REMEMBERED_PATHS];
    private @Nullable Located located;

    /** The shape of the object that has been scanned to slot {@code record}. */
    Shape(int[] tape, int record, int newlines, int number) {
        slots = tape[record + Tape.SPAN];
        this.newlines = newlines;

        // For each slot, what holds the end of the last scalar before it, or else the start of the record.
        int[] anchors = new int[slots / Tape.WIDTH + 1];
        anchors[0] = Tape.START;
        int count = 0;
        for (int i = 1, slot = 0; slot < slots; i++, slot += Tape.WIDTH) {
            boolean isContainer = Tape.isContainer(tape[record + slot]);
            anchors[i] = isContainer ? anchors[i - 1] : slot + Tape.END;
            count += isContainer ? 1 : 0;
        }
        containers = new int[count * STRIDE];
        for (int i = 0, slot = 0; slot < slots; slot += Tape.WIDTH) {
            int at = record + slot;
            if (Tape.isContainer(tape[at])) {
                int before = anchors[slot / Tape.WIDTH];
                int last = anchors[(slot + tape[at + Tape.SPAN]) / Tape.WIDTH];
                containers[i++] = slot;
                containers[i++] = tape[at];
                containers[i++] = tape[at + Tape.SPAN];
                containers[i++] = before;
                containers[i++] = tape[at + Tape.START] - tape[record + before];
                containers[i++] = last;
                containers[i++] = tape[at + Tape.END] - tape[record + last];
            }
        }
        containers[1] |= number << Tape.KEY_SHIFT;
    }

    /** Completes the tape of a record whose start and scalars are noted. */
    void noteContainers(int[] tape, int record, int flags) {
        int[] each = containers;
        for (int i = 0; i < each.length; i += STRIDE) {
            int at = record + each[i];
            tape[at + Tape.SPAN] = each[i + 2];
            tape[at + Tape.START] = tape[record + each[i + 3]] + each[i + 4];
            tape[at + Tape.END] = tape[record + each[i + 5]] + each[i + 6];
            tape[at] = each[i + 1] | flags;
        }
    }

    /** {@link LazyObject#offsetOf}, for a record of this shape. */
    @SuppressWarnings("ReferenceEquality") // A rule asks with the same array each time.
    int offsetOf(String[] path, LazyObject record) {
        int index = System.identityHashCode(path) & (REMEMBERED_PATHS - 1);
        Offset known = offsets[index];
        if (known != null && known.path == path) {
            return known.offset;
        }
        int offset = record.offsetOf(path);
        if (known == null) {
            offsets[index] = new Offset(path, offset);
        }
        return offset;
    }

    /** {@link FieldTree#locate}, for a record of this shape. */
    FieldTree.@Nullable Places placesOf(FieldTree tree, LazyObject record) {
        Located known = located;
        if (known == null || known.tree != tree) {
            known = new Located(tree, tree.locate(record));
            located = known;
        }
        return known.places;
    }
}
