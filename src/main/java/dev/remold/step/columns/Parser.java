package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Casts;
import dev.remold.convert.Operation;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.spi.Converter;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import dev.remold.step.columns.Expression.Constant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the common part of Python's expressions to Java: names, literals, fields of the row, calls, arithmetic,
 * comparisons, conditions, items, slices, and the usual methods with literal arguments.
 */
final class Parser {
    private static final int MAX_DEPTH = 200;
    private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=", "in");
    private static final Pattern DECIMAL = Pattern.compile("0|[1-9][\\d_]*|[\\d_]*[.eE][-+\\d_eE]*");
    private static final Token END = new Token(Token.Kind.SYMBOL, "the end", 0, 0);

    /** Leaves the parser when the text needs Python, or is not an expression at all. */
    private static final class NeedsPython extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Piece piece;
    private final Scope scope;
    private int at;
    private int depth;

    /** Held back until the end, since a comprehension names its variable after using it. */
    private final List<Diagnostic> mistakes = new ArrayList<>();

    private Parser(Piece piece, Scope scope) {
        this.piece = piece;
        this.scope = scope;
    }

    /** The expression, or null when it is Python's to judge. A function's name alone calls it. */
    static @Nullable Expression parse(Piece piece, Scope scope) {
        Parser parser = new Parser(piece, scope);
        Expression expression;
        try {
            expression = parser.conditional();
        } catch (NeedsPython e) {
            return null;
        }
        if (parser.at < piece.tokens().size()) {
            return null;
        }
        if (!parser.mistakes.isEmpty()) {
            throw new RuleException(parser.mistakes);
        }
        return expression;
    }

    private Token peek(int ahead) {
        return at + ahead < piece.tokens().size() ? piece.tokens().get(at + ahead) : END;
    }

    private Token next() {
        at++;
        return peek(-1);
    }

    private boolean take(String... texts) {
        for (int i = 0; i < texts.length; i++) {
            if (!peek(i).is(texts[i])) {
                return false;
            }
        }
        at += texts.length;
        return true;
    }

    private static void require(boolean isJava) {
        if (!isJava) {
            throw new NeedsPython();
        }
    }

    private static <T> T known(@Nullable T value) {
        if (value == null) {
            throw new NeedsPython();
        }
        return value;
    }

    private Expression nested(Supplier<Expression> part) {
        if (++depth > MAX_DEPTH) {
            throw piece.mistake("this expression is nested more than " + MAX_DEPTH + " deep", "split it into stages");
        }
        Expression inner = part.get();
        depth--;
        return inner;
    }

    private Expression expression() {
        return nested(this::conditional);
    }

    private Expression conditional() {
        Expression then = either();
        if (!take("if")) {
            return then;
        }
        Expression test = either();
        require(take("else"));
        Expression otherwise = expression();
        return (row, v) -> (Json.isFalsy(test.evaluate(row, v)) ? otherwise : then).evaluate(row, v);
    }

    private Expression either() {
        Expression left = both();
        return take("or") ? shortCircuit(left, false, nested(this::either)) : left;
    }

    private Expression both() {
        Expression left = negation();
        return take("and") ? shortCircuit(left, true, nested(this::both)) : left;
    }

    private static Expression shortCircuit(Expression left, boolean stopsAtFalse, Expression right) {
        return (row, v) -> {
            JsonNode first = left.evaluate(row, v);
            return Json.isFalsy(first) == stopsAtFalse ? first : right.evaluate(row, v);
        };
    }

    private Expression negation() {
        if (!take("not")) {
            return comparison();
        }
        Expression operand = nested(this::negation);
        return (row, v) -> BooleanNode.valueOf(Json.isFalsy(operand.evaluate(row, v)));
    }

    private Expression comparison() {
        Expression left = sum();
        if (take("is")) {
            boolean wanted = !take("not");
            require(take("None"));
            return (row, v) -> BooleanNode.valueOf(left.evaluate(row, v).isNull() == wanted);
        }
        boolean negated = peek(1).is("in") && take("not");
        if (!COMPARISONS.contains(peek(0).text())) {
            return left;
        }
        String operator = next().text();
        Expression right = sum();
        return (row, v) -> BooleanNode.valueOf(
                Operators.compare(operator, left.evaluate(row, v), right.evaluate(row, v)) != negated);
    }

    private Expression sum() {
        return chain(this::product, Operation.ADD, Operation.SUBTRACT);
    }

    private Expression product() {
        return chain(this::signed, Operation.MULTIPLY, Operation.DIVIDE, Operation.FLOOR_DIVIDE, Operation.REMAINDER);
    }

    private Expression chain(Supplier<Expression> operand, Operation... operations) {
        Expression left = operand.get();
        for (int i = 0; i < operations.length; ) {
            Operation operation = operations[i++];
            if (take(operation.symbol)) {
                // After a string, % formats.
                require(!(operation == Operation.REMAINDER
                        && left instanceof Constant text
                        && text.value().isTextual()));
                left = apply(operation, left, operand.get());
                i = 0;
            }
        }
        return left;
    }

    private static Expression apply(Operation operation, Expression left, Expression right) {
        return (row, v) -> operation.apply(left.evaluate(row, v), right.evaluate(row, v));
    }

    private Expression signed() {
        if (!take("-")) {
            Expression base = postfix();
            return take("**") ? apply(Operation.POWER, base, nested(this::signed)) : base;
        }
        Expression operand = nested(this::signed);
        return operand instanceof Constant constant && constant.value().isNumber()
                ? new Constant(Operators.negate(constant.value()))
                : (row, v) -> Operators.negate(operand.evaluate(row, v));
    }

    private Expression postfix() {
        Expression value = atom();
        while (peek(0).is(".") || peek(0).is("[")) {
            value = next().is(".") ? member(value) : subscript(value);
        }
        return value;
    }

    private Expression member(Expression owner) {
        String name = next().text();
        Converter member = known(take("(") ? Operators.method(name, constants(list(")"))) : Operators.attribute(name));
        return (row, v) -> member.convert(owner.evaluate(row, v));
    }

    private static List<JsonNode> constants(List<Expression> expressions) {
        require(expressions.stream().allMatch(Constant.class::isInstance));
        return expressions.stream().map(each -> ((Constant) each).value()).toList();
    }

    private Expression subscript(Expression owner) {
        Expression start = peek(0).is(":") ? new Constant(NullNode.instance) : expression();
        if (take("]")) {
            return (row, v) -> Operators.item(owner.evaluate(row, v), start.evaluate(row, v));
        }
        require(take(":"));
        Expression stop = peek(0).is("]") ? new Constant(NullNode.instance) : expression();
        require(take("]"));
        return (row, v) -> Operators.slice(owner.evaluate(row, v), start.evaluate(row, v), stop.evaluate(row, v));
    }

    private List<Expression> list(String closing) {
        List<Expression> items = new ArrayList<>();
        while (!take(closing)) {
            items.add(expression());
            require(take(",") || peek(0).is(closing));
        }
        return items;
    }

    private Expression atom() {
        Token token = next();
        if (token.is("(") || token.is("[")) {
            List<Expression> items = list(token.is("(") ? ")" : "]");
            if (token.is("(") && items.size() == 1 && !peek(-2).is(",")) {
                return items.get(0);
            }
            return items.stream().allMatch(Constant.class::isInstance)
                    ? new Constant(JsonArray.copyOf(constants(items)))
                    : (row, v) -> JsonArray.wrap(Expression.evaluateAll(items, row, v));
        }
        return switch (token.kind()) {
            case STRING -> new Constant(new TextNode(known(token.unquoted())));
            case NUMBER -> new Constant(number(token.text()));
            case NAME -> name(token);
            case SYMBOL -> throw new NeedsPython();
        };
    }

    private static JsonNode number(String text) {
        require(DECIMAL.matcher(text).matches());
        JsonNode exact = known(Casts.spelledNumber(new TextNode(text)));
        require(Double.isFinite(exact.doubleValue()));
        return exact.isIntegralNumber() && !text.contains(".") ? exact : new DoubleNode(exact.doubleValue());
    }

    private Expression name(Token token) {
        String name = token.text();
        if (name.equals("None") || name.equals("True") || name.equals("False")) {
            return new Constant(name.equals("None") ? NullNode.instance : BooleanNode.valueOf(name.equals("True")));
        }
        if (name.equals("row") && (peek(0).is(".") || peek(0).is("["))) {
            return field();
        }
        Expression variable = scope.variable(name);
        if (variable != null) {
            boolean isMapMethod = Memory.isShared(name) && MapMethods.NAMES.contains(peek(1).text()) && take(".");
            return isMapMethod ? mapMethod(name) : variable;
        }
        Callable function = scope.function(name);
        boolean isCalled = take("(");
        if (function == null) {
            require(!PythonSegment.isPythonFunction(name));
            mistakes.add(scope.unknown(name).withExcerpt(piece.whole(), token.start(), token.end()));
        } else {
            require(isCalled || piece.tokens().size() == 1);
        }
        return call(token, function, isCalled);
    }

    private Expression call(Token name, @Nullable Callable function, boolean isWritten) {
        List<Expression> positional = new ArrayList<>();
        Map<String, Expression> named = new HashMap<>();
        while (isWritten && !take(")")) {
            String keyword = peek(0).text();
            if (take(keyword, "=")) {
                require(named.put(keyword, expression()) == null);
            } else {
                require(named.isEmpty());
                positional.add(expression());
            }
            require(take(",") || peek(0).is(")"));
        }
        try {
            if (function != null) {
                return function.call(name.text(), positional, named, scope::variable);
            }
        } catch (RuleException e) {
            mistakes.add(e.diagnostic().withExcerpt(piece.whole(), name.start(), peek(-1).end()));
        }
        return new Constant(NullNode.instance);
    }

    private Expression mapMethod(String map) {
        String method = next().text();
        require(take("("));
        if (!method.equals("update")) {
            List<Expression> arguments = list(")");
            require(arguments.size() == 1 || arguments.size() == 2);
            return MapMethods.find(map, method, arguments);
        }
        boolean isDict = take("{");
        String closing = isDict ? "}" : ")";
        List<Expression> pairs = new ArrayList<>();
        while (!take(closing)) {
            require(isDict || peek(0).kind() == Token.Kind.NAME);
            pairs.add(isDict ? expression() : new Constant(new TextNode(next().text())));
            require(take(isDict ? ":" : "="));
            pairs.add(expression());
            require(take(",") || peek(0).is(closing));
        }
        require(!isDict || take(")"));
        return MapMethods.update(map, pairs);
    }

    /** What follows {@code row}. */
    private Expression field() {
        if (take(".", "get", "(")) {
            List<Expression> arguments = list(")");
            require(arguments.size() == 1 || arguments.size() == 2);
            Field field =
                    scope.field(known(constants(arguments.subList(0, 1)).get(0).textValue()), false);
            Expression fallback = arguments.size() == 2 ? arguments.get(1) : new Constant(NullNode.instance);
            return (row, v) -> {
                JsonNode found = row.find(field);
                return found != null ? found : fallback.evaluate(row, v);
            };
        }
        Expression key;
        if (take(".")) {
            require(peek(0).kind() == Token.Kind.NAME && !peek(1).is("("));
            key = new Constant(new TextNode(next().text()));
        } else {
            next();
            key = expression();
            require(take("]"));
        }
        if (key instanceof Constant name && name.value().isTextual()) {
            Field field = scope.field(name.value().textValue(), true);
            return (row, v) -> row.get(field);
        }
        return (row, v) -> row.item(key.evaluate(row, v));
    }
}
