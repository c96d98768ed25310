package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** The nodes that call a function that was not inlined, or one of its arguments. */
final class Calls {
    private Calls() {}

    /** The code of a function. It is missing while the calls inside it are compiled. */
    static final class Body {
        @Nullable
        Node code;

        boolean recursive;
    }

    static final class Call extends Node {
        private final Body body;
        private final int hops;
        private final Node[] arguments;

        /** {@code hops} lead to the environment in which the function was defined. */
        Call(Body body, int hops, Node[] arguments) {
            super(body.code == null ? Count.ANY : body.code.count);
            this.body = body;
            this.hops = hops;
            this.arguments = arguments;
        }

        private Env enter(Env caller) {
            Env env = caller.up(hops);
            for (Node argument : arguments) {
                // Passing an argument on as it is keeps a recursion from building a chain of them.
                env = env.with(
                        argument instanceof Argument passed
                                ? passed.closure(caller)
                                : new Env.Closure(argument, caller));
            }
            return env;
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            return requireNonNull(body.code).one(in, enter(env));
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            return new Rest(requireNonNull(body.code), in, enter(env));
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            return requireNonNull(body.code).paths(in, enter(env), out);
        }
    }

    static final class Argument extends Node {
        private final int hops;

        Argument(int hops) {
            super(Count.ANY);
            this.hops = hops;
        }

        @Override
        boolean isSingleIn(Env env) {
            return closure(env).code().single;
        }

        private Env.Closure closure(Env env) {
            return env.up(hops).closure();
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            Env.Closure closure = closure(env);
            return closure.code().last(in, closure.env(), out);
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            Env.Closure closure = closure(env);
            return closure.code().paths(in, closure.env(), out);
        }
    }
}
