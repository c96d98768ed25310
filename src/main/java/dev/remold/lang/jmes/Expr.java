package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Demand;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.json.Ordering;
import dev.remold.json.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node of a parsed expression. Whatever follows a dot, a bracket or a pipe is a stage of a {@link Pipe}. */
interface Expr {
    JsonNode evaluate(JsonNode current);

    /** Whether the result is true in JMESPath's sense, in which zero is true. */
    default boolean test(JsonNode current) {
        return isTrue(evaluate(current));
    }

    /** What it needs of the current value, to give the same errors and this much of the same result. */
    default Demand reads(Demand output) {
        return Demand.ALL;
    }

    /** What these expressions need of the current value, for all of their results. */
    static Demand readByAll(List<Expr> expressions) {
        Demand all = Demand.TYPE;
        for (Expr expression : expressions) {
            all = all.and(expression.reads(Demand.ALL));
        }
        return all;
    }

    static boolean isTrue(JsonNode value) {
        return value instanceof BooleanNode ? value.booleanValue() : !Json.isFalsy(value) || value.isNumber();
    }

    static JsonNode orNull(@Nullable JsonNode value) {
        return value == null ? NullNode.instance : value;
    }

    static JsonNode[] evaluateAll(List<Expr> expressions, JsonNode current) {
        JsonNode[] values = new JsonNode[expressions.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = expressions.get(i).evaluate(current);
        }
        return values;
    }

    record Current() implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            return current;
        }

        @Override
        public Demand reads(Demand output) {
            return output;
        }
    }

    record Literal(JsonNode value) implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            return value;
        }

        @Override
        public Demand reads(Demand output) {
            return Demand.TYPE;
        }
    }

    record Field(String name) implements Expr {
        public Field {
            name = Members.name(name);
        }

        @Override
        public JsonNode evaluate(JsonNode current) {
            return orNull(current.get(name));
        }

        @Override
        public Demand reads(Demand output) {
            return Demand.ofMember(name, output);
        }
    }

    record Index(long index) implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            int size = current.isArray() ? current.size() : 0;
            long position = index < 0 ? index + size : index;
            return position >= 0 && position < size ? current.get((int) position) : NullNode.instance;
        }

        @Override
        public Demand reads(Demand output) {
            return Demand.ofElements(output);
        }
    }

    record Sliced(Slice slice) implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            return current.isArray() ? slice.of(JsonArray.of(current)) : NullNode.instance;
        }

        @Override
        public Demand reads(Demand output) {
            return Demand.ofElements(output.element());
        }
    }

    /** The {@code *} that starts a projection over an object. */
    record Values() implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            return current.isObject() ? JsonObject.of(current).valueArray() : NullNode.instance;
        }
    }

    record Flatten() implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            if (!current.isArray()) {
                return NullNode.instance;
            }
            List<JsonNode> flat = new ArrayList<>();
            for (JsonNode element : JsonArray.of(current).asList()) {
                if (element.isArray()) {
                    flat.addAll(JsonArray.of(element).asList());
                } else {
                    flat.add(element);
                }
            }
            return JsonArray.copyOf(flat);
        }
    }

    /** Evaluates {@code body} on the elements that meet the condition, and leaves out the nulls. */
    record Projection(@Nullable Expr condition, Expr body) implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            if (!current.isArray()) {
                return NullNode.instance;
            }
            JsonArray elements = JsonArray.of(current);
            JsonNode[] results = new JsonNode[elements.size()];
            int count = 0;
            for (int i = 0; i < results.length; i++) {
                JsonNode result = project(elements.value(i));
                if (!result.isNull()) {
                    results[count++] = result;
                }
            }
            return JsonArray.wrap(count == results.length ? results : Arrays.copyOf(results, count));
        }

        @Override
        public Demand reads(Demand output) {
            Demand each = body.reads(output.element());
            return Demand.ofElements(condition == null ? each : each.and(condition.reads(Demand.ALL)));
        }

        JsonNode project(JsonNode element) {
            return condition == null || condition.test(element) ? body.evaluate(element) : NullNode.instance;
        }
    }

    /** One stage of a pipe, and how it is written. */
    record Stage(Expr expr, String text) {}

    final class Pipe implements Expr {
        final List<Stage> stages;

        /** The leading stages that are fields, and the stages after them. */
        private final String[] path;

        private final Expr[] rest;

        Pipe(List<Stage> stages) {
            this.stages = List.copyOf(stages);
            List<String> names = new ArrayList<>();
            while (names.size() < stages.size() && stages.get(names.size()).expr() instanceof Field field) {
                names.add(field.name());
            }
            this.path = names.toArray(new String[0]);
            this.rest = new Expr[stages.size() - path.length];
            for (int i = 0; i < rest.length; i++) {
                rest[i] = stages.get(path.length + i).expr();
            }
        }

        @Override
        public JsonNode evaluate(JsonNode current) {
            JsonNode value = orNull(Members.at(current, path));
            for (Expr part : rest) {
                value = part.evaluate(value);
            }
            return value;
        }

        @Override
        public Demand reads(Demand output) {
            Demand demand = output;
            for (int i = stages.size() - 1; i >= 0; i--) {
                demand = stages.get(i).expr().reads(demand);
            }
            return demand;
        }
    }

    record ListOf(List<Expr> elements) implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            return current.isNull() ? current : JsonArray.wrap(evaluateAll(elements, current));
        }

        @Override
        public Demand reads(Demand output) {
            return readByAll(elements);
        }
    }

    final class ObjectOf implements Expr {
        private final JsonObject shape;
        private final List<Expr> values;

        ObjectOf(Map<String, Expr> members) {
            JsonObject.Builder names = JsonObject.builder();
            for (String name : members.keySet()) {
                names.add(name, NullNode.instance);
            }
            this.shape = names.build();
            this.values = List.copyOf(members.values());
        }

        @Override
        public JsonNode evaluate(JsonNode current) {
            return current.isNull() ? current : shape.withValues(evaluateAll(values, current));
        }

        @Override
        public Demand reads(Demand output) {
            return readByAll(values);
        }
    }

    record Not(Expr operand) implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            return BooleanNode.valueOf(test(current));
        }

        @Override
        public Demand reads(Demand output) {
            return operand.reads(Demand.ALL);
        }

        @Override
        public boolean test(JsonNode current) {
            return !operand.test(current);
        }
    }

    /** {@code ||}, which stops at a true left side, or {@code &&}, which stops at a false one. */
    record Logic(boolean stopsAt, Expr left, Expr right) implements Expr {
        /** A balanced tree, so that a long run needs little stack. */
        static Expr of(boolean stopsAt, List<Expr> terms) {
            int half = terms.size() / 2;
            return half == 0
                    ? terms.get(0)
                    : new Logic(
                            stopsAt,
                            of(stopsAt, terms.subList(0, half)),
                            of(stopsAt, terms.subList(half, terms.size())));
        }

        @Override
        public JsonNode evaluate(JsonNode current) {
            JsonNode value = left.evaluate(current);
            return isTrue(value) == stopsAt ? value : right.evaluate(current);
        }

        @Override
        public Demand reads(Demand output) {
            return readByAll(List.of(left, right));
        }

        @Override
        public boolean test(JsonNode current) {
            return left.test(current) == stopsAt ? stopsAt : right.test(current);
        }
    }

    record Equality(Expr left, Expr right, boolean wanted) implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            return BooleanNode.valueOf(Ordering.equal(left.evaluate(current), right.evaluate(current)) == wanted);
        }

        @Override
        public Demand reads(Demand output) {
            return readByAll(List.of(left, right));
        }
    }

    /** Orders two numbers or two strings, and gives null for any other pair. */
    record Order(Expr left, Expr right, boolean less, boolean orEqual) implements Expr {
        @Override
        public JsonNode evaluate(JsonNode current) {
            JsonNode a = left.evaluate(current);
            JsonNode b = right.evaluate(current);
            if (!(a.isNumber() && b.isNumber()) && !(a.isTextual() && b.isTextual())) {
                return NullNode.instance;
            }
            int order = Ordering.compare(a, b);
            return BooleanNode.valueOf(order == 0 ? orEqual : (order < 0) == less);
        }

        @Override
        public Demand reads(Demand output) {
            return readByAll(List.of(left, right));
        }
    }
}
