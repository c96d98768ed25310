package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Demand;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes that lead into a value. */
final class Access {
    private Access() {}

    /** {@code .} */
    static final class Identity extends Node {
        Identity() {
            super(Count.ONE);
        }

        @Override
        JsonNode one(JsonNode in, Env env) {
            return in;
        }

        @Override
        Demand reads(Demand output) {
            return output;
        }

        @Override
        Editor editor(Editor inner) {
            return inner;
        }
    }

    /** {@code .[key]}, where the key is a constant or a variable. */
    static class Index extends Node {
        final Node key;
        final boolean optional;

        Index(Node key, boolean optional) {
            super(optional ? Count.AT_MOST_ONE : Count.ONE);
            this.key = key;
            this.optional = optional;
        }

        private JsonNode key(Env env) {
            return requireNonNull(key.one(NullNode.instance, env));
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            JsonNode found = Paths.find(in, key(env));
            if (found == null && !optional) {
                throw placed(Paths.cannotIndex(in, key(env)));
            }
            return found;
        }

        @Override
        Demand reads(Demand output) {
            JsonNode constant = key instanceof Computation.Literal literal ? literal.value : NullNode.instance;
            if (constant.isTextual()) {
                return Demand.ofMember(Members.name(constant.textValue()), output);
            }
            return constant.isNumber()
                    ? Demand.ofElements(output)
                    : constant.isObject() ? Demand.ofElements(output.element()) : Demand.ALL;
        }

        @Override
        final boolean paths(Located in, Env env, Sink<Located> out) {
            if (!in.isValid()) {
                throw placed(new JqError("Invalid path expression near attempt to access element "
                        + Texts.brief(key(env)) + " of " + Texts.brief(in.value())));
            }
            JsonNode child = one(in.value(), env);
            return child == null || out.accept(in.child(key(env), child));
        }

        @Override
        Editor editor(Editor inner) {
            return (value, env, operand) -> edit(value, env, operand, inner);
        }

        final JsonNode edit(JsonNode value, Env env, JsonNode operand, Editor inner) {
            JsonNode child = one(value, env);
            JsonNode edited = child == null ? Editor.UNTOUCHED : inside(key(env).asText(), child, env, operand, inner);
            if (Editor.isUntouched(edited) || (edited == null && value.isNull())) {
                return Editor.UNTOUCHED;
            }
            try {
                return edited == null ? Paths.without(value, List.of(key(env))) : Paths.with(value, key(env), edited);
            } catch (JqError e) {
                throw placed(e);
            }
        }
    }

    /** {@code .name}: an index with a short way through objects. */
    static final class Field extends Index {
        final String name;

        Field(Computation.Literal key, boolean optional) {
            super(key, optional);
            this.name = Members.name(key.value.textValue());
        }

        @Override
        @Nullable
        JsonNode one(JsonNode in, Env env) {
            JsonNode member = in.get(name);
            return member != null ? member : in.isObject() ? NullNode.instance : super.one(in, env);
        }

        @Override
        Editor editor(Editor inner) {
            return (value, env, operand) -> {
                JsonNode member = value.get(name);
                if (member == null) {
                    return edit(value, env, operand, inner);
                }
                JsonNode edited = inside(name, member, env, operand, inner);
                return edited == null
                        ? Members.without(value, name)
                        : Editor.isUntouched(edited) ? edited : Members.with(value, name, edited);
            };
        }
    }

    private static @Nullable JsonNode inside(String key, JsonNode child, Env env, JsonNode operand, Editor inner) {
        try {
            return inner.edit(child, env, operand);
        } catch (JqError e) {
            throw key.isEmpty() ? e : e.under(key);
        }
    }

    /** {@code .[]} */
    static final class Iterate extends Node {
        private final boolean optional;

        Iterate(boolean optional) {
            super(Count.ANY);
            this.optional = optional;
        }

        JsonArray values(JsonNode in) {
            if (in.isArray()) {
                return JsonArray.of(in);
            }
            if (in.isObject()) {
                return JsonObject.of(in).valueArray();
            }
            if (optional) {
                return JsonArray.empty();
            }
            throw placed(Values.cannotIterate(in));
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            JsonArray values = values(in);
            boolean more = true;
            for (int i = 0, size = values.size(); more && i < size; i++) {
                more = out.accept(values.value(i));
            }
            return Rest.none(more);
        }

        @Override
        Demand reads(Demand output) {
            return Demand.ofElements(output);
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            if (!in.isValid()) {
                throw placed(new JqError(
                        "Invalid path expression near attempt to iterate through " + Texts.brief(in.value())));
            }
            JsonArray values = values(in.value());
            JsonArray keys = values.isEmpty() ? values : Values.keys(in.value());
            boolean more = true;
            for (int i = 0; more && i < values.size(); i++) {
                more = out.accept(in.child(keys.value(i), values.value(i)));
            }
            return more;
        }

        @Override
        Editor editor(Editor inner) {
            return (value, env, operand) -> edit(value, env, operand, inner);
        }

        private JsonNode edit(JsonNode value, Env env, JsonNode operand, Editor inner) {
            JsonObject object = value.isObject() ? JsonObject.of(value) : null;
            JsonArray values = object == null ? values(value) : object.valueArray();
            @Nullable JsonNode[] results = new JsonNode[values.size()];
            boolean touched = false;
            for (int i = 0; i < results.length; i++) {
                try {
                    JsonNode edited = inner.edit(values.value(i), env, operand);
                    touched |= !Editor.isUntouched(edited);
                    results[i] = Editor.outcome(edited, values.value(i));
                } catch (JqError e) {
                    throw e.under(object == null ? Integer.toString(i) : object.name(i));
                }
            }
            return touched ? Values.rebuild(object, results) : Editor.UNTOUCHED;
        }
    }

    /** {@code ..} */
    static final class Descend extends Node {
        private final Iterate children = new Iterate(true);

        Descend() {
            super(Count.ANY);
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            boolean more = out.accept(in);
            JsonArray values = more ? children.values(in) : JsonArray.empty();
            for (int i = 0; more && i < values.size(); i++) {
                more = each(values.value(i), env, out);
            }
            return Rest.none(more);
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            return out.accept(in) && children.paths(in, env, child -> paths(child, env, out));
        }
    }

    /** {@code getpath(path)} */
    static final class GetPath extends Computation.Binary {
        private final Node path;

        GetPath(Node path) {
            super(new Identity(), path, Paths::get);
            this.path = path;
        }

        @Override
        boolean paths(Located in, Env env, Sink<Located> out) {
            return path.each(in.value(), env, keys -> {
                JsonNode found = apply(in.value(), keys);
                if (!in.isValid()) {
                    return out.accept(in.showing(found));
                }
                Located at = in;
                for (JsonNode key : keys) {
                    at = at.child(key, found);
                }
                return out.accept(at);
            });
        }
    }
}
