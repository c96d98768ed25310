package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Demand;
import dev.remold.json.JsonArray;
import dev.remold.json.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The nodes that make a value from others. */
final class Computation {
    private Computation() {}

    static final class Literal extends Node {
        final JsonNode value;

        Literal(JsonNode value) {
            super(Count.ONE);
            this.value = value;
        }

        @Override
        JsonNode one(JsonNode in, Env env) {
            return value;
        }

        @Override
        Demand reads(Demand output) {
            return Demand.TYPE;
        }
    }

    /** A function of the input alone. */
    static class Unary extends Node {
        private final UnaryOperator<JsonNode> function;

        Unary(UnaryOperator<JsonNode> function) {
            super(Count.ONE);
            this.function = function;
        }

        @Override
        final JsonNode one(JsonNode in, Env env) {
            try {
                return function.apply(in);
            } catch (JqError e) {
                throw placed(e);
            }
        }
    }

    /** A function of two expressions. The right one is evaluated first, and is the outer loop. */
    static class Binary extends Node {
        private final Node left;
        private final Node right;
        private final BinaryOperator<JsonNode> function;

        Binary(Node left, Node right, BinaryOperator<JsonNode> function) {
            super(Count.of(left, right));
            this.left = left;
            this.right = right;
            this.function = function;
        }

        @Override
        final @Nullable JsonNode one(JsonNode in, Env env) {
            JsonNode b = right.one(in, env);
            JsonNode a = b == null ? null : left.one(in, env);
            return a == null || b == null ? null : apply(a, b);
        }

        @Override
        Demand reads(Demand output) {
            return readByAll(Demand.ALL, left, right);
        }

        @Override
        final Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            return Rest.none(right.each(in, env, b -> left.each(in, env, a -> out.accept(apply(a, b)))));
        }

        final JsonNode apply(JsonNode a, JsonNode b) {
            try {
                return function.apply(a, b);
            } catch (JqError e) {
                throw placed(e);
            }
        }
    }

    /** A function of several expressions, of which the first is the outermost loop. It may keep the array it gets. */
    static final class Combine extends Node {
        private final Node[] parts;
        private final Function<JsonNode[], JsonNode> function;

        Combine(Function<JsonNode[], JsonNode> function, Node... parts) {
            super(Count.of(parts));
            this.parts = parts;
            this.function = function;
        }

        /** A constant when all parts are, so the function must not fail on those. */
        static Node folded(Function<JsonNode[], JsonNode> function, Node... parts) {
            Combine combine = new Combine(function, parts);
            for (Node part : parts) {
                if (!(part instanceof Literal)) {
                    return combine;
                }
            }
            return new Literal(requireNonNull(combine.one(NullNode.instance, Env.EMPTY)));
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            JsonNode[] values = new JsonNode[parts.length];
            for (int i = 0; i < values.length; i++) {
                JsonNode value = parts[i].one(in, env);
                if (value == null) {
                    return null;
                }
                values[i] = value;
            }
            return apply(values);
        }

        @Override
        Demand reads(Demand output) {
            return readByAll(Demand.ALL, parts);
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            return Rest.none(fill(0, new JsonNode[parts.length], in, env, out));
        }

        private boolean fill(int index, JsonNode[] values, JsonNode in, Env env, Sink<JsonNode> out) {
            if (index == parts.length) {
                return out.accept(apply(values.clone()));
            }
            return parts[index].each(in, env, value -> {
                values[index] = value;
                return fill(index + 1, values, in, env, out);
            });
        }

        private JsonNode apply(JsonNode[] values) {
            try {
                return function.apply(values);
            } catch (JqError e) {
                throw placed(e);
            }
        }
    }

    /** {@code [content]} */
    static final class Collect extends Node {
        private final Node content;

        private Collect(Node content) {
            super(Count.ONE);
            this.content = content;
        }

        /** The cheapest form. Leading stages with one output move out, where the planner sees them. */
        static Node of(Node content) {
            Node head = Flow.Pipe.head(content);
            if (head instanceof Access.Iterate iterate) {
                return new MapEach(iterate, Flow.Pipe.tail(content));
            }
            if (content instanceof Flow.Pipe && head.count == Count.ONE) {
                return Flow.Pipe.of(head, of(Flow.Pipe.tail(content)));
            }
            Node[] elements = content instanceof Flow.Comma comma ? comma.parts : new Node[] {content};
            return Count.of(elements) == Count.ONE ? Combine.folded(JsonArray::wrap, elements) : new Collect(content);
        }

        @Override
        JsonNode one(JsonNode in, Env env) {
            return JsonArray.copyOf(content.all(in, env));
        }

        @Override
        Demand reads(Demand output) {
            return content.reads(output.element());
        }
    }

    /** {@code [.[] | body]} */
    static final class MapEach extends Node {
        private final Access.Iterate iterate;
        final Node body;

        private MapEach(Access.Iterate iterate, Node body) {
            super(Count.ONE);
            this.iterate = iterate;
            this.body = body;
        }

        /** {@code .[] | body} */
        Node outputs() {
            return Flow.Pipe.of(iterate, body);
        }

        @Override
        JsonNode one(JsonNode in, Env env) {
            JsonArray values = iterate.values(in);
            if (body.single) {
                @Nullable JsonNode[] results = new JsonNode[values.size()];
                for (int i = 0; i < results.length; i++) {
                    results[i] = body.one(values.value(i), env);
                }
                return Values.rebuild(null, results);
            }
            List<JsonNode> results = new ArrayList<>(values.size());
            Sink<JsonNode> sink = results::add;
            for (int i = 0; i < values.size(); i++) {
                body.each(values.value(i), env, sink);
            }
            return JsonArray.copyOf(results);
        }

        @Override
        Demand reads(Demand output) {
            return Demand.ofElements(body.reads(output.element()));
        }
    }

    /** {@code path(f)} */
    static final class PathOf extends Node {
        private final Node path;

        PathOf(Node path) {
            super(Count.ANY);
            this.path = path;
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            return Rest.none(path.paths(Located.root(in), env, found -> out.accept(found.path())));
        }
    }

    /** {@code range($from; $upto)}, of two constants or variables. */
    static final class Range extends Node {
        private static final JsonNode STEP = LongNode.valueOf(1);

        private final Node from;
        private final Node upto;

        Range(Node from, Node upto) {
            super(Count.ANY);
            this.from = from;
            this.upto = upto;
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            JsonNode next = requireNonNull(from.one(in, env));
            JsonNode end = requireNonNull(upto.one(in, env));
            if (!next.isNumber() || !end.isNumber()) {
                throw placed(new JqError("Range bounds must be numeric"));
            }
            boolean more = true;
            for (; more && Numbers.compare(next, end) < 0; next = Operators.add(next, STEP)) {
                more = out.accept(next);
            }
            return Rest.none(more);
        }
    }
}
