package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.JsonObjects;
import dev.remold.json.Numbers;
import dev.remold.json.Sums;
import dev.remold.lang.jsonpath.JaywayPath.Call;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Excerpt;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The functions that may end a path. Jayway's own compute in doubles, find no maximum below zero, and change the
 * compiled path as they run, so they cannot be shared by threads.
 */
final class JaywayFunctions {
    private static final List<String> AGGREGATES = List.of("sum", "avg", "min", "max", "stddev", "concat");
    private static final List<String> OTHERS = List.of("length", "size", "keys", "first", "last", "index");

    private JaywayFunctions() {}

    /** Throws a {@link RuleException} for an unknown name or unsuitable arguments. */
    static void check(Call call) {
        String name = call.name();
        List<JaywayPath.Argument> arguments = call.arguments();
        if (name.equals("append")) {
            throw new RuleException(about(call, "would change the document").withHelp("use type: jq, as in . + [1]"));
        }
        if (name.equals("index")) {
            JsonNode index = arguments.size() == 1 ? arguments.get(0).constant() : NullNode.instance;
            if (!index.isIntegralNumber() || !index.canConvertToInt()) {
                throw new RuleException(about(call, "takes one integer"));
            }
        } else if (OTHERS.contains(name) && !arguments.isEmpty()) {
            throw new RuleException(about(call, "takes no arguments").withHelp("write $.path." + name + "()"));
        } else if (!OTHERS.contains(name) && !AGGREGATES.contains(name)) {
            List<String> known = new ArrayList<>(AGGREGATES);
            known.addAll(OTHERS);
            throw new RuleException(about(call, "is an unknown function").suggesting(name, known));
        }
    }

    /** The result for all the matches of a path that starts with {@code $..}, where {@code length} counts children. */
    static JsonNode applyToAll(Call call, List<JsonNode> matches, List<JsonNode> arguments) {
        if (!call.name().equals("length") && !call.name().equals("size")) {
            return apply(call, JsonArray.copyOf(matches), arguments);
        }
        long children = 0;
        for (JsonNode match : matches) {
            children += match.size();
        }
        return LongNode.valueOf(children);
    }

    static JsonNode apply(Call call, JsonNode value, List<JsonNode> arguments) {
        if (value.isNull() && arguments.isEmpty()) {
            return value;
        }
        return switch (call.name()) {
            case "length", "size" -> value.isContainerNode() ? LongNode.valueOf(value.size()) : NullNode.instance;
            case "keys" -> value.isObject() ? JsonObjects.keys(JsonObject.of(value)) : NullNode.instance;
            case "first" -> element(call, value, 0);
            case "last" -> element(call, value, -1);
            case "index" -> element(call, value, arguments.get(0).intValue());
            default -> aggregate(call, operands(call, value, arguments));
        };
    }

    private static JsonNode element(Call call, JsonNode array, int index) {
        if (!array.isArray() && !array.isNull()) {
            throw new DataException(about(call, "expected an array, found " + Json.describe(array)));
        }
        JsonNode element = array.get(index < 0 ? index + array.size() : index);
        return element == null ? NullNode.instance : element;
    }

    /** The elements of the value and of the arguments, less the nulls. */
    private static JsonArray operands(Call call, JsonNode value, List<JsonNode> arguments) {
        if (!value.isArray() && arguments.isEmpty()) {
            throw new DataException(about(call, "expected an array, found " + Json.describe(value))
                    .withHelp("to take all matches together, write $." + call.name() + "($.path[*].key)"));
        }
        List<JsonNode> operands = new ArrayList<>(value.isArray() ? Selector.children(value) : List.of());
        for (JsonNode argument : arguments) {
            operands.addAll(argument.isArray() ? Selector.children(argument) : List.of(argument));
        }
        operands.removeIf(JsonNode::isNull);
        return JsonArray.copyOf(operands);
    }

    private static JsonNode aggregate(Call call, JsonArray operands) {
        if (call.name().equals("concat")) {
            return TextNode.valueOf(operands.valueStream().map(Json::textForm).collect(Collectors.joining()));
        }
        if (operands.isEmpty()) {
            throw new DataException(about(call, "needs at least one number, and found none"));
        }
        for (JsonNode operand : operands.asList()) {
            if (!operand.isNumber()) {
                throw new DataException(about(call, "expected only numbers, found " + Json.describe(operand)));
            }
        }
        JsonNode result =
                switch (call.name()) {
                    case "min" -> Collections.min(operands.asList(), Numbers::compare);
                    case "max" -> Collections.max(operands.asList(), Numbers::compare);
                    case "sum" -> Sums.sum(operands);
                    case "avg" -> Sums.average(operands);
                    default -> standardDeviation(operands);
                };
        if (!Numbers.isFinite(result)) {
            throw new DataException(about(call, "reached a number beyond the range of floats"));
        }
        return result;
    }

    private static JsonNode standardDeviation(JsonArray numbers) {
        double mean = Sums.average(numbers).doubleValue();
        double squares = 0;
        for (JsonNode number : numbers.asList()) {
            double distance = Numbers.toDouble(number) - mean;
            squares += distance * distance;
        }
        return DoubleNode.valueOf(Math.sqrt(squares / numbers.size()));
    }

    private static Diagnostic about(Call call, String what) {
        Excerpt place = call.place();
        return Diagnostic.of(call.name() + "() " + what).withExcerpt(place.text(), place.start(), place.end());
    }
}
