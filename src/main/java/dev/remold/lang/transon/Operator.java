package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.remold.convert.Comparison;
import dev.remold.convert.Operation;
import dev.remold.json.JsonArray;
import dev.remold.spi.DataException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The operators of {@code expr}. Each is written as its name or its symbol. */
enum Operator {
    EQ("=="),
    NE("!="),
    LT("<"),
    LE("<="),
    GT(">"),
    GE(">="),
    ADD("+"),
    SUB("-"),
    MUL("*"),
    DIV("/"),
    MOD("%"),
    AND("&&"),
    OR("||"),
    NOT("!"),
    IN("in");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    static Template compile(Site site) {
        Map<String, Operator> known = new LinkedHashMap<>();
        for (Operator each : values()) {
            known.put(each.symbol, each);
            known.put(each.name().toLowerCase(Locale.ROOT), each);
        }
        Operator operator = known.get(site.json().path("op").asText());
        if (operator == null) {
            return site.at("op").unknown("operator", known.keySet());
        }
        if ((operator == NOT) == (site.has("value") || site.has("values"))) {
            return operator == NOT
                    ? site.mistake("not takes no operand but the current value", "make it a later step of a chain")
                    : site.mistake(operator.symbol + " needs two operands", "add value or values");
        }
        if (operator == NOT) {
            return scope -> BooleanNode.valueOf(!Values.isTruthy(scope.current));
        }
        if (site.has("value")) {
            Template right = site.at("value").compile();
            return scope -> operator.apply(scope.current, right.evaluate(scope));
        }
        Site operands = site.at("values");
        if (operands.json().isArray() && operands.json().isEmpty()) {
            return operands.mistake("values must not be empty", "");
        }
        Template values = operands.compileArray();
        return scope -> operator.fold(Values.array(values.evaluate(scope)));
    }

    private JsonNode fold(JsonArray operands) {
        if (operands.isEmpty()) {
            throw Values.mismatch("at least one operand", operands);
        }
        JsonNode result = operands.value(0);
        for (int i = 1; i < operands.size(); i++) {
            result = apply(result, operands.value(i));
        }
        return result;
    }

    private JsonNode apply(JsonNode a, JsonNode b) {
        return switch (this) {
            case EQ, NE -> BooleanNode.valueOf(Comparison.equal(a, b) == (this == EQ));
            case LT -> BooleanNode.valueOf(compare(a, b) < 0);
            case LE -> BooleanNode.valueOf(compare(a, b) <= 0);
            case GT -> BooleanNode.valueOf(compare(a, b) > 0);
            case GE -> BooleanNode.valueOf(compare(a, b) >= 0);
            case AND -> Values.isTruthy(a) ? b : a;
            case OR -> Values.isTruthy(a) ? a : b;
            case IN -> BooleanNode.valueOf(contains(b, a));
            case ADD -> compute(Operation.ADD, a, b);
            case SUB -> compute(Operation.SUBTRACT, a, b);
            case MUL -> compute(Operation.MULTIPLY, a, b);
            case DIV -> compute(Operation.DIVIDE, a, b);
            default -> compute(Operation.REMAINDER, a, b);
        };
    }

    private int compare(JsonNode a, JsonNode b) {
        if (a.isMissingNode() || b.isMissingNode()) {
            throw unfit(a, b);
        }
        return Comparison.compare(a, b);
    }

    private static boolean contains(JsonNode whole, JsonNode part) {
        if (whole.isArray()) {
            return JsonArray.of(whole).asList().stream().anyMatch(each -> Comparison.equal(each, part));
        }
        return part.isTextual()
                && (whole.isTextual() ? whole.textValue().contains(part.textValue()) : whole.has(part.textValue()));
    }

    private JsonNode compute(Operation operation, JsonNode a, JsonNode b) {
        if (a.isMissingNode() || b.isMissingNode()) {
            throw unfit(a, b);
        }
        return operation.apply(a, b);
    }

    private DataException unfit(JsonNode a, JsonNode b) {
        return new DataException(
                "cannot apply " + symbol + " to " + Values.describe(a) + " and " + Values.describe(b),
                "a field is probably absent: check its name, or give attr a default");
    }
}
