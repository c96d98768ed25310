package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Arithmetic;
import dev.remold.json.Demand;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.JsonObjects;
import dev.remold.json.Numbers;
import dev.remold.json.Ordering;
import dev.remold.json.Ranked;
import dev.remold.json.Slice;
import dev.remold.json.Sums;
import dev.remold.lang.jmes.Expr.Stage;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A call of a function, with the check of its arguments' types.
 *
 * @param arguments those that are evaluated before the call
 * @param reference the argument that starts with {@code &}, or else {@code @}
 */
record Call(Builtin function, List<Expr> arguments, Expr reference, Excerpt place) implements Expr {
    /** A function of one array is written as a pipe, {@code x | sum(@)}, so that the planner can stream {@code x}. */
    static Expr of(Builtin function, List<Stage> written, Excerpt place) {
        List<Stage> values = new ArrayList<>(written);
        Expr reference = function.reference() < 0
                ? new Current()
                : values.remove(function.reference()).expr();
        List<Expr> arguments = new ArrayList<>();
        for (Stage value : values) {
            arguments.add(value.expr());
        }
        if (function == Builtin.NOT_NULL && values.size() == 1) {
            return arguments.get(0);
        }
        if (values.size() > 1 || arguments.get(0) instanceof Current) {
            return new Call(function, List.copyOf(arguments), reference, place);
        }
        StringJoiner text = new StringJoiner(", ", function.label() + "(", ")");
        for (int i = 0; i < written.size(); i++) {
            text.add(i == function.reference() ? "&" + written.get(i).text() : "@");
        }
        Call onCurrent = new Call(function, List.of(new Current()), reference, place);
        return new Pipe(List.of(values.get(0), new Stage(onCurrent, text.toString())));
    }

    @Override
    public JsonNode evaluate(JsonNode current) {
        JsonNode first = arguments.get(0).evaluate(current);
        return switch (function) {
            case NOT_NULL -> notNull(first, current);
            case STARTS_WITH -> BooleanNode.valueOf(startsWith(first, second(current)));
            case ENDS_WITH -> BooleanNode.valueOf(text(first).endsWith(text(second(current))));
            case CONTAINS -> BooleanNode.valueOf(contains(first, second(current)));
            case JOIN -> join(text(first), array(second(current)));
            case MERGE -> merge(first, current);
            default -> applyTo(first);
        };
    }

    @Override
    public Demand reads(Demand output) {
        return switch (function) {
            case LENGTH -> Demand.ofElements(Demand.TYPE);
            case REVERSE -> Demand.ofElements(output.element());
            case MAP -> Demand.ofElements(reference.reads(output.element()));
            case SORT_BY -> Demand.ofElements(reference.reads(Demand.ALL).and(output.element()));
            case MIN_BY, MAX_BY -> Demand.ofElements(reference.reads(Demand.ALL).and(output));
            default -> Expr.readByAll(arguments);
        };
    }

    private JsonNode applyTo(JsonNode value) {
        return switch (function) {
            case ABS -> Arithmetic.abs(number(value));
            case CEIL -> Arithmetic.ceil(number(value));
            case FLOOR -> Arithmetic.floor(number(value));
            case SUM, AVG -> total(array(value));
            case KEYS -> JsonObjects.keys(object(value));
            case VALUES -> object(value).valueArray();
            case LENGTH -> LongNode.valueOf(length(value));
            case MAP -> JsonArray.wrap(map(array(value)));
            case MAX, MAX_BY -> extreme(array(value), 1);
            case MIN, MIN_BY -> extreme(array(value), -1);
            case SORT, SORT_BY -> sort(array(value));
            case REVERSE -> reverse(value);
            case TO_ARRAY -> value.isArray() ? value : JsonArray.wrap(value);
            case TO_STRING -> value.isTextual() ? value : TextNode.valueOf(Json.write(value));
            case TO_NUMBER -> ToNumber.apply(value);
            default -> TextNode.valueOf(Json.typeName(value));
        };
    }

    private JsonNode second(JsonNode current) {
        return arguments.get(1).evaluate(current);
    }

    private JsonNode notNull(JsonNode first, JsonNode current) {
        JsonNode found = first;
        for (int i = 1; i < arguments.size(); i++) {
            JsonNode other = arguments.get(i).evaluate(current);
            found = found.isNull() ? other : found;
        }
        return found;
    }

    private boolean startsWith(JsonNode subject, JsonNode prefix) {
        require(subject.isTextual(), "a string", subject);
        return Json.startsWith(subject, text(prefix));
    }

    private boolean contains(JsonNode subject, JsonNode search) {
        if (subject.isTextual()) {
            return search.isTextual() && subject.textValue().contains(search.textValue());
        }
        require(subject.isArray(), "a string or an array", subject);
        for (JsonNode element : JsonArray.of(subject).asList()) {
            if (Ordering.equal(element, search)) {
                return true;
            }
        }
        return false;
    }

    private JsonNode join(String separator, JsonArray parts) {
        StringJoiner joined = new StringJoiner(separator);
        for (JsonNode part : parts.asList()) {
            require(part.isTextual(), "only strings in its array", part);
            joined.add(part.textValue());
        }
        return TextNode.valueOf(joined.toString());
    }

    private JsonNode merge(JsonNode first, JsonNode current) {
        JsonObject.Builder merged = JsonObject.builder().putAll(object(first));
        for (int i = 1; i < arguments.size(); i++) {
            merged.putAll(object(arguments.get(i).evaluate(current)));
        }
        return merged.build();
    }

    private int length(JsonNode value) {
        if (value.isTextual()) {
            return value.textValue().codePointCount(0, value.textValue().length());
        }
        require(value.isContainerNode(), "a string, an array or an object", value);
        return value.size();
    }

    private JsonNode reverse(JsonNode value) {
        if (value.isTextual()) {
            return TextNode.valueOf(
                    new StringBuilder(value.textValue()).reverse().toString());
        }
        require(value.isArray(), "a string or an array", value);
        return Slice.REVERSE.of(JsonArray.of(value));
    }

    private JsonNode[] map(JsonArray elements) {
        JsonNode[] results = elements.toArray();
        for (int i = 0; i < results.length; i++) {
            results[i] = reference.evaluate(results[i]);
        }
        return results;
    }

    private JsonNode[] sortKeys(JsonArray elements) {
        JsonNode[] keys = map(elements);
        for (JsonNode key : keys) {
            checkKey(key, keys[0]);
        }
        return keys;
    }

    /** The key to order an element by. */
    JsonNode key(JsonNode element) {
        JsonNode key = reference.evaluate(element);
        checkKey(key, key);
        return key;
    }

    void checkKey(JsonNode key, JsonNode first) {
        require(first.isNumber() ? key.isNumber() : key.isTextual(), "all numbers or all strings", key);
    }

    private JsonNode extreme(JsonArray elements, int direction) {
        JsonNode[] keys = sortKeys(elements);
        int best = 0;
        for (int i = 1; i < keys.length; i++) {
            best = Ordering.compare(keys[i], keys[best]) * direction > 0 ? i : best;
        }
        return Expr.orNull(elements.get(best));
    }

    private JsonNode sort(JsonArray elements) {
        return Ranked.sort(elements, JsonArray.wrap(sortKeys(elements)), Ordering::compare);
    }

    private String text(JsonNode value) {
        require(value.isTextual(), "a string", value);
        return value.textValue();
    }

    private JsonNode number(JsonNode value) {
        require(value.isNumber(), "a number", value);
        return finite(value);
    }

    private JsonNode total(JsonArray elements) {
        Sums total = new Sums();
        for (JsonNode element : elements.asList()) {
            add(total, element);
        }
        return result(total);
    }

    void add(Sums total, JsonNode element) {
        require(element.isNumber(), "only numbers in its array", element);
        total.add(element);
    }

    JsonNode result(Sums total) {
        return finite(function == Builtin.SUM ? total.sum() : total.average());
    }

    private JsonArray array(JsonNode value) {
        require(value.isArray(), "an array", value);
        return JsonArray.of(value);
    }

    private JsonObject object(JsonNode value) {
        require(value.isObject(), "an object", value);
        return JsonObject.of(value);
    }

    private JsonNode finite(JsonNode value) {
        if (!Numbers.isFinite(value)) {
            throw failure("reached a number beyond the range of floats", "");
        }
        return value;
    }

    private void require(boolean suits, String wanted, JsonNode found) {
        if (!suits) {
            throw failure(
                    "expected " + wanted + ", found " + Json.describe(found),
                    found.isNull()
                            ? "a missing key is null: give a default with not_null(), or filter such records out first"
                            : "convert the value with to_string(), to_number() or to_array(), or test its type() first");
        }
    }

    private DataException failure(String what, String help) {
        return new DataException(Diagnostic.of(function.label() + "() " + what)
                .withExcerpt(place.text(), place.start(), place.end())
                .withHelp(help));
    }
}
