package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Demand;
import dev.remold.json.FieldEdit;
import dev.remold.json.JsonArray;
import dev.remold.json.Members;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The nodes that sequence and choose between expressions. */
final class Flow {
    private Flow() {}

    static final class Empty extends Node {
        Empty() {
            super(Count.AT_MOST_ONE);
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            return null;
        }

        @Override
        Demand reads(Demand output) {
            return Demand.TYPE;
        }

        @Override
        Editor editor(Editor inner) {
            return (value, env, operand) -> Editor.UNTOUCHED;
        }
    }

    /** {@code left | right}, where the left is never a pipe itself. */
    static final class Pipe extends Node {
        private static final int FEW_FIELDS = 8;

        private final Node left;
        private final Node right;

        /** For {@code map(f) | add} and the like: both stages as one loop, without the array between them. */
        private final @Nullable Node fused;

        /** The fields that the pipe starts with, when they are a few, and what follows them. */
        private final String[] fields;

        private final Node afterFields;

        private Pipe(Node left, Node right) {
            super(Count.of(left, right));
            this.left = left;
            this.right = right;
            this.fused = left instanceof Computation.MapEach map && head(right) instanceof Binding.Reduce reduce
                    ? reduce.over(map)
                    : null;
            List<String> names = new ArrayList<>();
            this.afterFields = takeFields(this, names, FEW_FIELDS);
            this.fields = names.toArray(new String[0]);
        }

        static Node of(Node left, Node right) {
            if (left instanceof Access.Identity || right instanceof Access.Identity) {
                return left instanceof Access.Identity ? right : left;
            }
            return left instanceof Pipe pipe ? new Pipe(pipe.left, of(pipe.right, right)) : new Pipe(left, right);
        }

        /** Adds the fields that a node starts with to {@code names}, up to {@code most}, and gives what follows. */
        static Node takeFields(Node node, List<String> names, int most) {
            Node rest = node;
            for (; names.size() < most && head(rest) instanceof Access.Field field; rest = tail(rest)) {
                names.add(field.name);
            }
            return rest;
        }

        /** The first stage of any node. */
        static Node head(Node node) {
            return node instanceof Pipe pipe ? pipe.left : node;
        }

        /** What follows the first stage. */
        static Node tail(Node node) {
            return node instanceof Pipe pipe ? pipe.right : new Access.Identity();
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            JsonNode found = fields.length > 1 ? Members.at(in, fields) : null;
            if (found != null) {
                return afterFields instanceof Access.Identity ? found : afterFields.one(found, env);
            }
            JsonNode total = fused != null && JsonArray.isStored(in) ? tryFused(fused, in, env) : null;
            if (total != null) {
                return tail(right).one(total, env);
            }
            JsonNode between = left.one(in, env);
            return between == null ? null : right.one(between, env);
        }

        @Override
        List<FieldEdit> fieldEdits() {
            List<FieldEdit> edits = new ArrayList<>();
            for (Node rest = this; !(rest instanceof Access.Identity); rest = tail(rest)) {
                List<FieldEdit> more = head(rest).fieldEdits();
                if (more.isEmpty()) {
                    return more;
                }
                edits.addAll(more);
            }
            return edits;
        }

        /** Null on an error, as only the stages one after the other tell which error comes first. */
        private static @Nullable JsonNode tryFused(Node loop, JsonNode in, Env env) {
            try {
                return loop.one(in, env);
            } catch (JqError e) {
                return null;
            }
        }

        @Override
        Demand reads(Demand output) {
            return left.reads(right.reads(output));
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            if (!left.single) {
                return Rest.none(left.each(in, env, between -> right.each(between, env, out)));
            }
            JsonNode between = left.one(in, env);
            return between == null ? Rest.none(true) : right.last(between, env, out);
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            return left.paths(in, env, between -> right.paths(between, env, out));
        }

        @Override
        @Nullable
        Editor editor(Editor inner) {
            Editor rest = right.editor(inner);
            return rest == null ? null : left.editor(rest);
        }
    }

    /** {@code a, b} */
    static final class Comma extends Node {
        final Node[] parts;

        Comma(Node... parts) {
            super(Count.ANY);
            this.parts = parts;
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            for (int i = 0; i < parts.length - 1; i++) {
                if (!parts[i].each(in, env, out)) {
                    return Rest.none(false);
                }
            }
            return parts[parts.length - 1].last(in, env, out);
        }

        @Override
        Demand reads(Demand output) {
            return readByAll(output, parts);
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            for (Node part : parts) {
                if (!part.paths(in, env, out)) {
                    return false;
                }
            }
            return true;
        }

        /** Paths that start with different fields cannot overlap. */
        @Override
        @Nullable
        Editor editor(Editor inner) {
            Set<String> fields = new HashSet<>();
            List<Editor> editors = new ArrayList<>();
            for (Node part : parts) {
                Editor editor = Pipe.head(part) instanceof Access.Field field && fields.add(field.name)
                        ? part.editor(inner)
                        : null;
                if (editor == null) {
                    return null;
                }
                editors.add(editor);
            }
            return (value, env, operand) -> {
                JsonNode result = Editor.UNTOUCHED;
                for (Editor editor : editors) {
                    JsonNode edited = editor.edit(Editor.isUntouched(result) ? value : result, env, operand);
                    result = requireNonNull(Editor.outcome(edited, result));
                }
                return result;
            };
        }
    }

    static final class If extends Node {
        private final Node condition;
        private final Node then;
        private final Node otherwise;

        If(Node condition, Node then, Node otherwise) {
            super(Count.of(condition, then, otherwise));
            this.condition = condition;
            this.then = then;
            this.otherwise = otherwise;
        }

        private Node branch(JsonNode answer) {
            return Values.isTrue(answer) ? then : otherwise;
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            JsonNode answer = condition.one(in, env);
            return answer == null ? null : branch(answer).one(in, env);
        }

        @Override
        Demand reads(Demand output) {
            return condition.reads(Demand.TYPE).and(readByAll(output, then, otherwise));
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            if (!condition.single) {
                return Rest.none(
                        condition.each(in, env, answer -> branch(answer).each(in, env, out)));
            }
            JsonNode answer = condition.one(in, env);
            return answer == null ? Rest.none(true) : branch(answer).last(in, env, out);
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            return condition.each(in.value(), env, answer -> branch(answer).paths(in, env, out));
        }

        @Override
        @Nullable
        Editor editor(Editor inner) {
            Editor yes = then.editor(inner);
            Editor no = otherwise.editor(inner);
            if (!condition.single || yes == null || no == null) {
                return null;
            }
            return (value, env, operand) -> {
                JsonNode answer = condition.one(value, env);
                return answer == null ? Editor.UNTOUCHED : (Values.isTrue(answer) ? yes : no).edit(value, env, operand);
            };
        }
    }

    /** {@code left // right} */
    static final class Alternative extends Node {
        private final Node left;
        private final Node right;

        Alternative(Node left, Node right) {
            super(left.single ? right.count : Count.ANY);
            this.left = left;
            this.right = right;
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            JsonNode value = left.one(in, env);
            return value != null && Values.isTrue(value) ? value : right.one(in, env);
        }

        @Override
        Demand reads(Demand output) {
            return readByAll(output, left, right);
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            boolean[] found = {false};
            boolean more = left.each(in, env, value -> {
                found[0] |= Values.isTrue(value);
                return !Values.isTrue(value) || out.accept(value);
            });
            return found[0] ? Rest.none(more) : right.last(in, env, out);
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            boolean[] found = {false};
            boolean more = left.paths(in, env, at -> {
                found[0] |= Values.isTrue(at.value());
                return !Values.isTrue(at.value()) || out.accept(at);
            });
            return found[0] ? more : right.paths(in, env, out);
        }
    }
}
