package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import org.jspecify.annotations.Nullable;

/** The variables, function arguments and labels in force, innermost first. The compiler counts the hops to each. */
final class Env {
    static final Env EMPTY = new Env(null, NullNode.instance, null);

    /** An argument of a function, with the environment of the call. */
    record Closure(Node code, Env env) {}

    private final @Nullable Env outer;
    final JsonNode value;
    private final @Nullable Closure closure;

    private Env(@Nullable Env outer, JsonNode value, @Nullable Closure closure) {
        this.outer = outer;
        this.value = value;
        this.closure = closure;
    }

    Env with(JsonNode variable) {
        return new Env(this, variable, null);
    }

    Env with(Closure argument) {
        return new Env(this, NullNode.instance, argument);
    }

    Env up(int hops) {
        Env env = this;
        for (int i = 0; i < hops; i++) {
            env = requireNonNull(env.outer);
        }
        return env;
    }

    Closure closure() {
        return requireNonNull(closure);
    }
}
