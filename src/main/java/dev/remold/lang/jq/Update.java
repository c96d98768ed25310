package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.FieldEdit;
import dev.remold.json.JsonArray;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** An assignment or a deletion: for each value of the operand, changes what a path expression leads to. */
final class Update extends Node {
    private final Node path;
    private final Node operand;
    private final Editor change;

    private final @Nullable Editor descent;

    /** The {@code f} of {@code path |= f}. */
    private final @Nullable Node modifier;

    /** Whether all paths are found before the first is followed, as {@code del} does. */
    private final boolean deletes;

    private Update(Node path, Node operand, Editor change, @Nullable Node modifier, boolean deletes) {
        super(operand.count);
        this.path = path;
        this.operand = operand;
        this.change = change;
        this.descent = path.editor(change);
        this.modifier = modifier;
        this.deletes = deletes;
    }

    /** {@code path |= f} */
    static Update modify(Node path, Node f) {
        return new Update(path, nothing(), (value, env, unused) -> f.first(value, env), f, false);
    }

    /** {@code path = operand}, {@code path += operand} and the like. */
    static Update assign(Node path, Node operand, BinaryOperator<JsonNode> operator) {
        return new Update(path, operand, (value, env, right) -> operator.apply(value, right), null, false);
    }

    static Update delete(Node path) {
        return new Update(path, nothing(), (value, env, unused) -> null, null, true);
    }

    private static Node nothing() {
        return new Computation.Literal(NullNode.instance);
    }

    /** What the update makes of each element of an array; null when that depends on the others. */
    @Nullable
    Node ofEachElement() {
        Node[] paths = parts();
        for (int i = 0; i < paths.length; i++) {
            if (!(Flow.Pipe.head(paths[i]) instanceof Access.Iterate)) {
                return null;
            }
            paths[i] = Flow.Pipe.tail(paths[i]);
        }
        Editor editor = (paths.length == 1 ? paths[0] : new Flow.Comma(paths)).editor(change);
        if (editor == null || !(operand instanceof Computation.Literal right)) {
            return null;
        }
        return new Node(Count.AT_MOST_ONE) {
            @Override
            @Nullable
            JsonNode one(JsonNode in, Env env) {
                try {
                    return Editor.outcome(editor.edit(in, env, right.value), in);
                } catch (JqError e) {
                    throw Update.this.placed(e);
                }
            }

            @Override
            List<FieldEdit> fieldEdits() {
                boolean modifiesElement = modifier != null && paths.length == 1 && paths[0] instanceof Access.Identity;
                return modifiesElement ? requireNonNull(modifier).fieldEdits() : fieldEditsAt(paths);
            }
        };
    }

    @Override
    List<FieldEdit> fieldEdits() {
        return descent == null ? List.of() : fieldEditsAt(parts());
    }

    private Node[] parts() {
        return path instanceof Flow.Comma comma ? comma.parts.clone() : new Node[] {path};
    }

    private List<FieldEdit> fieldEditsAt(Node[] paths) {
        List<FieldEdit> edits = new ArrayList<>();
        for (Node each : paths) {
            List<String> names = new ArrayList<>();
            Node rest = Flow.Pipe.takeFields(each, names, Integer.MAX_VALUE);
            if (names.isEmpty()
                    || !(rest instanceof Access.Identity)
                    || !(operand instanceof Computation.Literal right)) {
                return List.of();
            }
            edits.add(
                    deletes
                            ? new FieldEdit.Remove(names)
                            : new FieldEdit.Replace(names, (value, output) -> plainly(value, right.value)));
        }
        return edits;
    }

    /** A field's new value. Null for an error, a deletion or a number that JSON lacks, which need the usual way. */
    @SuppressWarnings("ReferenceEquality") // The same node means that nothing changed.
    private @Nullable JsonNode plainly(JsonNode value, JsonNode right) {
        try {
            JsonNode result = change.edit(value, Env.EMPTY, right);
            return result == null || Results.finite(result) != result ? null : result;
        } catch (JqError e) {
            return null;
        }
    }

    @Override
    @Nullable
    JsonNode one(JsonNode in, Env env) {
        JsonNode right = operand.one(in, env);
        return right == null ? null : apply(in, env, right);
    }

    @Override
    Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
        return Rest.none(operand.each(in, env, right -> out.accept(apply(in, env, right))));
    }

    private JsonNode apply(JsonNode in, Env env, JsonNode right) {
        try {
            JsonNode result =
                    descent == null ? pathByPath(in, env, right) : Editor.outcome(descent.edit(in, env, right), in);
            return result == null ? NullNode.instance : result;
        } catch (JqError e) {
            throw placed(e);
        }
    }

    /** The paths are those of the input, but each change sees the ones before. Deletions come last. */
    private JsonNode pathByPath(JsonNode in, Env env, JsonNode right) {
        JsonNode[] result = {in};
        List<JsonNode> deleted = new ArrayList<>();
        path.paths(Located.root(in), env, found -> {
            JsonArray keys = found.path();
            JsonNode changed = deletes ? null : change.edit(Paths.get(result[0], keys), env, right);
            if (changed == null) {
                deleted.add(keys);
            } else {
                result[0] = Paths.set(result[0], keys, changed);
            }
            return true;
        });
        return Paths.delete(result[0], JsonArray.copyOf(deleted));
    }
}
