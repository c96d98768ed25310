package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.remold.spi.Output;
import org.jspecify.annotations.Nullable;

/**
 * A scanned record whose fields a run of {@link FieldEdit}s changes in place. Only that run may hold it until its last
 * edit is done. It is written by copying the bytes between the changes.
 */
public final class Patch extends Container {
    private static final long serialVersionUID = 1;

    final transient FieldTree tree;
    final LazyObject base;
    final transient FieldTree.Places places;

    /** The new value of each field that has one. */
    final @Nullable JsonNode[] values;

    // One bit for each field.
    private long renamed;
    private long removed;

    /** Set without a lock: the value is immutable, and a second thread merely makes it again. */
    private @Nullable JsonNode settled;

    Patch(FieldTree tree, LazyObject base, FieldTree.Places places) {
        this.tree = tree;
        this.base = base;
        this.places = places;
        this.values = new JsonNode[tree.size];
    }

    /** The record itself, unless it is a patch: then the same value as a node that never changes. */
    public static JsonNode settle(JsonNode record) {
        return record instanceof Patch patch ? patch.settled() : record;
    }

    public boolean hasField(int field) {
        return places.offsets[field] != 0;
    }

    private JsonNode value(int field) {
        JsonNode changed = values[field];
        return changed != null ? changed : base.tape.node(base.at + places.offsets[field]);
    }

    /** Makes an edit of a field that is there. False when its change gives no value. */
    public boolean apply(FieldEdit edit, int field, Output output) {
        settled = null;
        if (edit instanceof FieldEdit.Replace replace) {
            JsonNode value = replace.change().apply(value(field), output);
            if (value == null) {
                return false;
            }
            values[field] = value;
        } else if (edit instanceof FieldEdit.Rename) {
            renamed |= 1L << field;
        } else {
            removed |= 1L << field;
        }
        return true;
    }

    public Patch copy() {
        Patch copy = new Patch(tree, base, places);
        System.arraycopy(values, 0, copy.values, 0, values.length);
        copy.renamed = renamed;
        copy.removed = removed;
        return copy;
    }

    /** The slot of the field that has this many before it in the record; beyond all slots when there is none. */
    int slotOfFound(int index) {
        return index < places.found ? base.at + places.offsets[places.order[index]] : Integer.MAX_VALUE;
    }

    boolean isRemoved(int field) {
        return (removed >>> field & 1) != 0;
    }

    /** Null for a field that has its old name. */
    @Nullable
    Key newKey(int field) {
        return (renamed >>> field & 1) == 0 ? null : tree.fields[field].newKey;
    }

    private JsonNode settled() {
        JsonNode record = settled;
        if (record == null) {
            record = withEdits(base, tree.root);
            settled = record;
        }
        return record;
    }

    private JsonNode withEdits(JsonNode object, FieldTree.Field parent) {
        JsonNode result = object;
        for (int i = 0; i < parent.inside.size(); i++) {
            FieldTree.Field field = parent.inside.get(i);
            if (!hasField(field.number)) {
                continue;
            }
            JsonNode value = withEdits(value(field.number), field);
            Key newKey = newKey(field.number);
            result = isRemoved(field.number)
                    ? Members.without(result, field.name)
                    : newKey == null
                            ? Members.with(result, field.name, value)
                            : Members.renamed(result, field.name, newKey.name, value);
        }
        return result;
    }

    @Override
    public JsonNodeType getNodeType() {
        return JsonNodeType.OBJECT;
    }

    @Override
    public int size() {
        return settled().size();
    }

    @Override
    public @Nullable JsonNode get(String name) {
        return settled().get(name);
    }
}
