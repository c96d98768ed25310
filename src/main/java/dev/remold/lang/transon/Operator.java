package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Comparison;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Collections;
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

    private static final int MAX_ELEMENTS = 1 << 26;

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
            default -> compute(Values.counted(a), Values.counted(b));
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

    private JsonNode compute(JsonNode a, JsonNode b) {
        if (a.isNumber() && b.isNumber()) {
            if ((this == DIV || this == MOD) && Json.isFalsy(b)) {
                throw new DataException("cannot divide " + Json.describe(a) + " by zero");
            }
            return a.isIntegralNumber() && b.isIntegralNumber()
                    ? onIntegers(a, b)
                    : onFloats(Numbers.toDouble(a), Numbers.toDouble(b));
        }
        if (this == ADD && a.isTextual() && b.isTextual()) {
            return TextNode.valueOf(a.textValue() + b.textValue());
        }
        if (this == ADD && a.isArray() && b.isArray()) {
            return JsonArray.of(a).concat(JsonArray.of(b));
        }
        JsonNode repeated = a.isNumber() ? b : a;
        JsonNode count = a.isNumber() ? a : b;
        if (this == MUL && count.isIntegralNumber() && (repeated.isTextual() || repeated.isArray())) {
            return repeat(repeated, Math.max(0, Values.integer(count)));
        }
        throw unfit(a, b);
    }

    private JsonNode onIntegers(JsonNode a, JsonNode b) {
        if (a.canConvertToInt() && b.canConvertToInt()) {
            long x = a.longValue();
            long y = b.longValue();
            return switch (this) {
                case ADD -> LongNode.valueOf(x + y);
                case SUB -> LongNode.valueOf(x - y);
                case MUL -> LongNode.valueOf(x * y);
                case MOD -> LongNode.valueOf(Math.floorMod(x, y));
                default -> onFloats(a.doubleValue(), b.doubleValue());
            };
        }
        BigInteger x = a.bigIntegerValue();
        BigInteger y = b.bigIntegerValue();
        return switch (this) {
            case ADD -> Numbers.of(x.add(y));
            case SUB -> Numbers.of(x.subtract(y));
            case MUL -> Numbers.of(x.multiply(y));
            case MOD ->
                Numbers.of(
                        y.signum() > 0 ? x.mod(y) : x.negate().mod(y.negate()).negate());
            default ->
                Values.finite(DoubleNode.valueOf(new BigDecimal(x)
                        .divide(new BigDecimal(y), MathContext.DECIMAL128)
                        .doubleValue()));
        };
    }

    private JsonNode onFloats(double x, double y) {
        return Values.finite(DoubleNode.valueOf(
                switch (this) {
                    case ADD -> x + y;
                    case SUB -> x - y;
                    case MUL -> x * y;
                    case DIV -> x / y;
                    default -> remainder(x, y);
                }));
    }

    /** With the sign of the divisor. */
    private static double remainder(double x, double y) {
        double rest = x % y;
        return rest == 0 ? Math.copySign(0, y) : (rest < 0) == (y < 0) ? rest : rest + y;
    }

    private static JsonNode repeat(JsonNode value, int count) {
        int size = value.isTextual() ? value.textValue().length() : value.size();
        int limit = value.isTextual() ? PythonText.MAX_LENGTH : MAX_ELEMENTS;
        if ((long) size * count > limit) {
            throw new DataException("repeating " + Json.describe(value) + " would give a length above " + limit);
        }
        return value.isTextual()
                ? TextNode.valueOf(value.textValue().repeat(count))
                : Builders.concatenated(Collections.nCopies(size == 0 ? 0 : count, value));
    }

    private DataException unfit(JsonNode a, JsonNode b) {
        return new DataException(
                "cannot apply " + symbol + " to " + Values.describe(a) + " and " + Values.describe(b),
                a.isMissingNode() || b.isMissingNode()
                        ? "a field is probably absent: check its name, or give attr a default"
                        : "convert one of them first, with the function str, int or float");
    }
}
