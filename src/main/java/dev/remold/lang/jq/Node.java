package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Demand;
import dev.remold.json.FieldEdit;
import dev.remold.lang.jq.Source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. One that has at most one output, as most do, returns it; the others feed a {@link Sink}.
 * Nodes do not change after compiling, and are shared between threads.
 */
abstract class Node {
    /** How many outputs an expression has, unless it fails. */
    enum Count {
        ONE,
        AT_MOST_ONE,
        ANY;

        Count or(Count other) {
            return compareTo(other) > 0 ? this : other;
        }

        static Count of(Node... nodes) {
            Count count = ONE;
            for (Node node : nodes) {
                count = count.or(node.count);
            }
            return count;
        }
    }

    /** Takes outputs, and answers false when it wants no more. */
    interface Sink<T> {
        boolean accept(T output);
    }

    /** How a generator ended: done, stopped by its sink, or with a tail call that is still to be made. */
    static final class Rest {
        private static final Rest DONE = new Rest(null, NullNode.instance, Env.EMPTY);
        private static final Rest STOPPED = new Rest(null, NullNode.instance, Env.EMPTY);

        private final @Nullable Node callee;
        private final JsonNode in;
        private final Env env;

        Rest(@Nullable Node callee, JsonNode in, Env env) {
            this.callee = callee;
            this.in = in;
            this.env = env;
        }

        static Rest none(boolean wantsMore) {
            return wantsMore ? DONE : STOPPED;
        }
    }

    final Count count;
    final boolean single;

    /** Where a failure of this node is shown. Set by the compiler. */
    @Nullable
    Span span;

    Node(Count count) {
        this.count = count;
        this.single = count != Count.ANY;
    }

    /** Whether it has at most one output here, which for a function's argument shows only in the call. */
    boolean isSingleIn(Env env) {
        return single;
    }

    /** The output, or null for none. Called only when the node is {@link #single}. */
    @Nullable
    JsonNode one(JsonNode in, Env env) {
        throw new IllegalStateException("not a single node");
    }

    /** Generates the outputs. Called only when the node is not {@link #single}. */
    Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
        throw new IllegalStateException("not a generator");
    }

    /** Like {@link #each}, as the last thing that the caller does: a tail call is handed back to save the stack. */
    final Rest last(JsonNode in, Env env, Sink<JsonNode> out) {
        if (!single) {
            return many(in, env, out);
        }
        JsonNode output = one(in, env);
        return Rest.none(output == null || out.accept(output));
    }

    /** Gives all outputs, and false if the sink stopped them. */
    final boolean each(JsonNode in, Env env, Sink<JsonNode> out) {
        Rest rest = last(in, env, out);
        while (rest.callee != null) {
            rest = rest.callee.last(rest.in, rest.env, out);
        }
        return rest == Rest.DONE;
    }

    /** The first output, or null. The later ones are not computed. */
    final @Nullable JsonNode first(JsonNode in, Env env) {
        if (single) {
            return one(in, env);
        }
        @Nullable JsonNode[] found = new JsonNode[1];
        each(in, env, output -> {
            found[0] = output;
            return false;
        });
        return found[0];
    }

    final List<JsonNode> all(JsonNode in, Env env) {
        List<JsonNode> outputs = new ArrayList<>();
        each(in, env, outputs::add);
        return outputs;
    }

    /** Gives the outputs with their paths. An expression that is no path leaves the path as it is. */
    boolean paths(Located in, Env env, Sink<Located> out) {
        return each(in.value(), env, output -> out.accept(in.showing(output)));
    }

    /**
     * Changes what this path leads to in one descent. Null when the paths might overlap, so that they must be
     * followed one by one.
     */
    @Nullable
    Editor editor(Editor inner) {
        return null;
    }

    /** The same as edits of the input's fields; empty when it does anything else. */
    List<FieldEdit> fieldEdits() {
        return List.of();
    }

    /** What it needs of its input, to give the same errors and this much of the same outputs. */
    Demand reads(Demand output) {
        return Demand.ALL;
    }

    /** What these nodes need of the input that they share. */
    static Demand readByAll(Demand output, Node... nodes) {
        Demand all = Demand.TYPE;
        for (Node node : nodes) {
            all = all.and(node.reads(output));
        }
        return all;
    }

    final JqError placed(JqError error) {
        return error.at(span);
    }
}
