package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields that a run of {@link FieldEdit}s works on, numbered from 0. Not changed once it has made a patch. */
public final class FieldTree {
    private static final int APART = -1;
    private static final int MAX_FIELDS = Long.SIZE;

    /** A member, as the input names it. */
    static final class Field {
        final String name;
        final int number;
        final int depth;
        final List<Field> inside = new ArrayList<>();

        /** The same fields by the hash of their names. At least half of it is empty. */
        private @Nullable Field[] table = new Field[1];

        @Nullable
        Key newKey;

        private boolean isReplaced;
        private boolean isRemoved;

        /** Whether another field takes this name, so that a record which has it is left to the steps. */
        private boolean isTaken;

        private Field(String name, int number, int depth) {
            this.name = Members.name(name);
            this.number = number;
            this.depth = depth;
        }

        private @Nullable Field find(Key key) {
            int mask = table.length - 1;
            int slot = key.nameHash & mask;
            Field field = table[slot];
            while (field != null && !Key.same(key.name, field.name)) {
                slot = (slot + 1) & mask;
                field = table[slot];
            }
            return field;
        }

        private void add(Field child) {
            inside.add(child);
            table = new Field[Integer.highestOneBit(inside.size()) * 16];
            for (Field each : inside) {
                int slot = each.name.hashCode() & (table.length - 1);
                while (table[slot] != null) {
                    slot = (slot + 1) & (table.length - 1);
                }
                table[slot] = each;
            }
        }

        /** The field inside that has this name now, or else had it at first. */
        private @Nullable Field known(String wanted) {
            Field first = null;
            for (Field child : inside) {
                if (child.newKey != null && child.newKey.name.equals(wanted)) {
                    return child;
                }
                first = child.name.equals(wanted) ? child : first;
            }
            return first;
        }
    }

    final Field root = new Field("", APART, 0);
    final Field[] fields = new Field[MAX_FIELDS];
    int size;

    /**
     * Adds the next edits, and gives the numbers of their fields. It gives none when an edit could see what another did
     * to a field around or inside its own, or uses a name again.
     */
    public int[] add(List<FieldEdit> edits) {
        int[] numbers = new int[edits.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = add(edits.get(i));
            if (numbers[i] == APART) {
                return new int[0];
            }
        }
        return numbers;
    }

    private int add(FieldEdit edit) {
        Field parent = root;
        Field field = root;
        for (String name : edit.path()) {
            parent = field;
            field = parent.isReplaced ? null : named(parent, name);
            if (field == null) {
                return APART;
            }
        }
        if (!(edit instanceof FieldEdit.Rename rename)) {
            field.isReplaced |= field.inside.isEmpty();
            field.isRemoved = edit instanceof FieldEdit.Remove;
            return field.isReplaced ? field.number : APART;
        }
        Field taken =
                field.newKey == null && parent.known(rename.newName()) == null ? named(parent, rename.newName()) : null;
        if (taken == null) {
            return APART;
        }
        taken.isTaken = true;
        field.newKey = new Key(Json.toBytes(TextNode.valueOf(taken.name)), taken.name, 0, 0);
        return field.number;
    }

    private @Nullable Field named(Field parent, String name) {
        Field field = parent.known(name);
        if (field != null) {
            boolean hasName = field.newKey == null || field.newKey.name.equals(name);
            return hasName && !field.isRemoved ? field : null;
        }
        if (size == MAX_FIELDS) {
            return null;
        }
        field = new Field(name, size, parent.depth + 1);
        fields[size++] = field;
        parent.add(field);
        return field;
    }

    /** A patch of a scanned record. Null for any other, and when a path meets an array or a repeated key. */
    public @Nullable Patch patch(JsonNode record) {
        if (!(record instanceof LazyObject lazy)) {
            return null;
        }
        Places places = lazy.shape == null ? locate(lazy) : lazy.shape.placesOf(this, lazy);
        return places == null ? null : new Patch(this, lazy, places);
    }

    /** Where the fields are in one record, and in all others of its shape. */
    static final class Places {
        /** How far each field's slot is from the record's; 0 for one that is absent. */
        final int[] offsets;

        /** The fields that are there, in the record's order. */
        final byte[] order;

        int found;

        private Places(int fields) {
            offsets = new int[fields];
            order = new byte[fields];
        }
    }

    @Nullable
    Places locate(LazyObject record) {
        Places places = new Places(size);
        return enter(root, record, record.at, places) ? places : null;
    }

    private static boolean locate(Field parent, LazyObject record, int object, Places places) {
        int[] slots = record.tape.slots;
        Key[] keys = record.tape.keys;
        int end = object + slots[object + Tape.SPAN];
        for (int child = object + Tape.WIDTH; child < end; child += slots[child + Tape.SPAN]) {
            Field field = parent.find(keys[slots[child] >>> Tape.KEY_SHIFT]);
            if (field == null) {
                continue;
            }
            places.offsets[field.number] = child - record.at;
            places.order[places.found++] = (byte) field.number;
            if (field.isTaken || (!field.inside.isEmpty() && !enter(field, record, child, places))) {
                return false;
            }
        }
        return true;
    }

    /** Locates the fields inside a value. A scalar has none; an array and a repeated key are left to the steps. */
    private static boolean enter(Field field, LazyObject record, int slot, Places places) {
        int head = record.tape.slots[slot];
        return (head & Tape.KIND) == Tape.OBJECT
                ? (head & Tape.REPEATS) == 0 && locate(field, record, slot, places)
                : (head & Tape.KIND) != Tape.ARRAY;
    }
}
