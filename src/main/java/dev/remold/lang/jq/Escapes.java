package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Demand;
import org.jspecify.annotations.Nullable;

/** The nodes that end an expression early. */
final class Escapes {
    private Escapes() {}

    /** Tells an error of a generator from one that merely passes through it, raised by what takes its outputs. */
    static final class Guard<T> implements Node.Sink<T> {
        private final Node.Sink<T> out;
        private boolean outside;

        Guard(Node.Sink<T> out) {
            this.out = out;
        }

        @Override
        public boolean accept(T output) {
            outside = true;
            boolean more = out.accept(output);
            outside = false;
            return more;
        }

        /** The value of an error of the generator's own. Any other is thrown on. */
        JsonNode caught(JqError error) {
            if (outside) {
                throw error;
            }
            return error.value;
        }
    }

    static final class Try extends Node {
        private final Node body;
        private final Node handler;

        Try(Node body, Node handler) {
            super(Count.of(body, handler));
            this.body = body;
            this.handler = handler;
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            try {
                return body.one(in, env);
            } catch (JqError e) {
                return handler.one(e.value, env);
            }
        }

        @Override
        Demand reads(Demand output) {
            return body.reads(output);
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            Guard<JsonNode> guard = new Guard<>(out);
            try {
                return Rest.none(body.each(in, env, guard));
            } catch (JqError e) {
                return handler.last(guard.caught(e), env, out);
            }
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            Guard<Located> guard = new Guard<>(out);
            try {
                return body.paths(in, env, guard);
            } catch (JqError e) {
                return handler.paths(in.showing(guard.caught(e)), env, out);
            }
        }
    }

    /** A node that gives some of its body's outputs, with or without their paths. */
    abstract static class Filter extends Node {
        private final Node body;

        Filter(Count count, Node body) {
            super(count);
            this.body = body;
        }

        /** The body, ready to run. */
        interface Generator<T> {
            boolean run(Env env, Sink<T> out);
        }

        abstract <T> boolean filter(Generator<T> outputs, Env env, Sink<T> out);

        @Override
        final Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            return Rest.none(filter((inner, sink) -> body.each(in, inner, sink), env, out));
        }

        @Override
        final boolean paths(Located in, Env env, Sink<Located> out) {
            return filter((inner, sink) -> body.paths(in, inner, sink), env, out);
        }
    }

    /** {@code label $name | body}. Its entry in the environment stands for one run of it. */
    static final class Label extends Filter {
        Label(Node body) {
            super(Count.ANY, body);
        }

        @Override
        <T> boolean filter(Generator<T> outputs, Env env, Sink<T> out) {
            Env run = env.with(NullNode.instance);
            try {
                return outputs.run(run, out);
            } catch (Jump jump) {
                if (jump.label != run) {
                    throw jump;
                }
                return true;
            }
        }
    }

    private static final class Jump extends RuntimeException {
        private static final long serialVersionUID = 1;

        final transient Env label;

        Jump(Env label) {
            super(null, null, false, false);
            this.label = label;
        }
    }

    static final class Break extends Node {
        private final int hops;

        Break(int hops) {
            super(Count.AT_MOST_ONE);
            this.hops = hops;
        }

        @Override
        JsonNode one(JsonNode in, Env env) {
            throw new Jump(env.up(hops));
        }
    }

    /** The first outputs of a body, whose later ones are not computed. The limit is a positive constant or variable. */
    static final class Take extends Filter {
        private static final JsonNode ONE = LongNode.valueOf(1);

        private final Node limit;
        private final Node body;

        private Take(Count count, Node limit, Node body) {
            super(count, body);
            this.limit = limit;
            this.body = body;
        }

        static Node first(Node body) {
            return body.single ? body : new Take(Count.AT_MOST_ONE, new Computation.Literal(ONE), body);
        }

        static Node atMost(Node limit, Node body) {
            return new Take(Count.ANY, limit, body);
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            return body.first(in, env);
        }

        @Override
        <T> boolean filter(Generator<T> outputs, Env env, Sink<T> out) {
            JsonNode[] left = {requireNonNull(limit.one(NullNode.instance, env))};
            boolean[] more = {true};
            outputs.run(env, output -> {
                left[0] = Operators.subtract(left[0], ONE);
                more[0] = out.accept(output);
                return more[0] && left[0].doubleValue() > 0;
            });
            return more[0];
        }
    }
}
