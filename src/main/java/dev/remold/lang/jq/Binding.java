package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Demand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes that set and read variables. */
final class Binding {
    private Binding() {}

    static final class Variable extends Node {
        private final int hops;

        Variable(int hops) {
            super(Count.ONE);
            this.hops = hops;
        }

        @Override
        JsonNode one(JsonNode in, Env env) {
            return env.up(hops).value;
        }

        @Override
        Demand reads(Demand output) {
            return Demand.TYPE;
        }
    }

    /** {@code source as $name | body} */
    static final class Bind extends Node {
        private final Node source;
        private final Node body;

        Bind(Node source, Node body) {
            super(Count.of(source, body));
            this.source = source;
            this.body = body;
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            JsonNode value = source.one(in, env);
            return value == null ? null : body.one(in, env.with(value));
        }

        @Override
        Demand reads(Demand output) {
            return source.reads(Demand.ALL).and(body.reads(output));
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            if (!source.isSingleIn(env)) {
                return Rest.none(source.each(in, env, value -> body.each(in, env.with(value), out)));
            }
            JsonNode value = source.first(in, env);
            return value == null ? Rest.none(true) : body.last(in, env.with(value), out);
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            return source.each(in.value(), env, value -> body.paths(in, env.with(value), out));
        }

        @Override
        @Nullable
        Editor editor(Editor inner) {
            Editor bound = body.editor((value, env, operand) -> inner.edit(value, env.up(1), operand));
            if (!source.single || bound == null) {
                return null;
            }
            return (value, env, operand) -> {
                JsonNode variable = source.one(value, env);
                return variable == null ? Editor.UNTOUCHED : bound.edit(value, env.with(variable), operand);
            };
        }
    }

    /** {@code ?//}: runs the body with what the first matcher gives, and with the next one's whenever that fails. */
    static final class Matchers extends Escapes.Filter {
        private final List<Node> matchers;

        Matchers(List<Node> matchers, Node body) {
            super(Count.ANY, body);
            this.matchers = matchers;
        }

        @Override
        <T> boolean filter(Generator<T> outputs, Env env, Sink<T> out) {
            Escapes.Guard<T> guard = new Escapes.Guard<>(out);
            for (int i = 0; ; i++) {
                try {
                    return matchers.get(i).each(NullNode.instance, env, values -> outputs.run(env.with(values), guard));
                } catch (JqError e) {
                    guard.caught(e);
                    if (i == matchers.size() - 1) {
                        throw e;
                    }
                }
            }
        }
    }

    /** {@code reduce source as $name (start; update)} */
    static final class Reduce extends Node {
        final Node source;
        final Node start;
        private final Node update;

        Reduce(Node source, Node start, Node update) {
            super(start.count);
            this.source = source;
            this.start = start;
            this.update = update;
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            JsonNode state = start.one(in, env);
            return state == null ? null : reduce(state, in, env);
        }

        @Override
        Demand reads(Demand output) {
            return readByAll(Demand.ALL, source, start);
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            return Rest.none(start.each(in, env, state -> out.accept(reduce(state, in, env))));
        }

        /** The same result as {@code map | this}, in one loop; null unless this goes through each element. */
        @Nullable
        Node over(Computation.MapEach map) {
            return source instanceof Access.Iterate && start instanceof Computation.Literal
                    ? new Reduce(map.outputs(), start, update)
                    : null;
        }

        private JsonNode reduce(JsonNode first, JsonNode in, Env env) {
            JsonNode[] state = {first};
            source.each(in, env, item -> {
                state[0] = next(state[0], item, env);
                return true;
            });
            return state[0];
        }

        /** The last output of the update, or null when it has none. */
        JsonNode next(JsonNode state, JsonNode item, Env env) {
            if (update.single) {
                JsonNode updated = update.one(state, env.with(item));
                return updated == null ? NullNode.instance : updated;
            }
            List<JsonNode> outputs = update.all(state, env.with(item));
            return outputs.isEmpty() ? NullNode.instance : outputs.get(outputs.size() - 1);
        }
    }

    /** {@code foreach source as $name (start; update; extract)} */
    static final class Foreach extends Node {
        private final Node source;
        private final Node start;
        private final Node update;
        private final Node extract;

        Foreach(Node source, Node start, Node update, Node extract) {
            super(Count.ANY);
            this.source = source;
            this.start = start;
            this.update = update;
            this.extract = extract;
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            return Rest.none(start.each(in, env, first -> {
                JsonNode[] state = {first};
                return source.each(in, env, item -> {
                    Env bound = env.with(item);
                    return update.each(take(state), bound, updated -> {
                        state[0] = updated;
                        return extract.each(updated, bound, out);
                    });
                });
            }));
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            return start.each(in.value(), env, first -> {
                JsonNode[] state = {first};
                return source.paths(in, env, item -> {
                    Env bound = env.with(item.value());
                    return update.paths(item.showing(take(state)), bound, updated -> {
                        state[0] = updated.value();
                        return extract.paths(updated, bound, out);
                    });
                });
            });
        }

        /** An update without output leaves null. */
        private static JsonNode take(JsonNode[] state) {
            JsonNode taken = state[0];
            state[0] = NullNode.instance;
            return taken;
        }
    }
}
