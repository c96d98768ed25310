package dev.remold.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.util.Objects;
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

    /** One bit for each field that has its new name. */
    long renamed;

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

    public JsonNode value(int field) {
        JsonNode changed = values[field];
        return changed != null ? changed : base.tape.node(base.at + places.offsets[field]);
    }

    public void replace(int field, JsonNode value) {
        values[field] = value;
        settled = null;
    }

    public void rename(int field) {
        renamed |= 1L << field;
        settled = null;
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
            result = (renamed >>> field.number & 1) == 0
                    ? Members.with(result, field.name, value)
                    : Members.renamed(result, field.name, Objects.requireNonNull(field.newKey).name, value);
        }
        return result;
    }

    @Override
    public JsonNodeType getNodeType() {
        return JsonNodeType.OBJECT;
    }

    @Override
    public int size() {
        return base.size();
    }

    @Override
    public @Nullable JsonNode get(String name) {
        return settled().get(name);
    }
}
