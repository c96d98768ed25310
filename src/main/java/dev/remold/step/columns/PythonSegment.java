package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.python.Python;
import dev.remold.lang.python.PythonExpression;
import dev.remold.lang.python.Variable;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An expression that only Python can run. It gets the injected values and the functions that it names. */
final class PythonSegment implements Expression {
    /** So that a misspelt name is found without starting Python. */
    private static final Set<String> PYTHON_FUNCTIONS =
            Set.of(("__import__ all any ascii bin bool bytearray bytes callable"
                            + " chr complex dict dir divmod enumerate eval filter format frozenset getattr hasattr hash hex"
                            + " isinstance issubclass iter list map max min next oct ord pow print range repr reversed set slice"
                            + " sorted sum tuple type zip")
                    .split(" "));

    /** Searched for in the text, as an f-string hides its names from the tokens. */
    private static final Pattern FIELD = Pattern.compile(
            "(?<![\\w.])row(?:\\.(\\w++)(?!\\s*\\()|\\[(['\"])([^'\"\\\\]*)\\2])", Pattern.UNICODE_CHARACTER_CLASS);

    private final PythonExpression code;
    private final Map<String, BiFunction<Row, JsonNode, Variable>> variables = new HashMap<>();

    static boolean isPythonFunction(String name) {
        return PYTHON_FUNCTIONS.contains(name);
    }

    PythonSegment(Piece piece, Scope scope, Python python) {
        String text = piece.text();
        try {
            code = python.expression(isPythonFunction(text) ? text + "(v)" : text);
        } catch (RuleException e) {
            throw new RuleException(piece.mark(e.diagnostic()));
        }
        for (String name : code.names()) {
            bind(name, piece, scope);
        }
        if (scope.callsShareMemory && code.names().stream().anyMatch(Memory::isShared)) {
            throw piece.mistake(
                    "Python works on a copy of scratch and accumulator, so it cannot share them with a function it calls",
                    "make the call in a segment of its own");
        }
        for (Matcher field = FIELD.matcher(text); code.names().contains("row") && field.find(); ) {
            scope.field(field.group(field.start(1) < 0 ? 3 : 1), true);
        }
    }

    private void bind(String name, Piece piece, Scope scope) {
        if (name.equals("manager")) {
            throw piece.mistake("Python cannot reach the manager", "take it as a parameter of a Java function");
        }
        Expression value = scope.variable(name);
        Callable function = value == null ? scope.function(name) : null;
        if (name.equals("row")) {
            variables.put(name, (row, v) -> new Variable.Row(row.asObject()));
        } else if (Memory.isShared(name)) {
            variables.put(name, (row, v) -> new Variable.Shared(row.memory().entries(name)));
        } else if (value != null) {
            variables.put(name, (row, v) -> new Variable.Value(value.evaluate(row, v)));
        } else if (function != null && (scope.isUsers(name) || !keepsPythonsMeaning(name, piece.text()))) {
            variables.put(name, callback(name, function, scope));
        } else if (!code.isBuiltIn(name)) {
            throw new RuleException(piece.mark(scope.unknown(name)));
        }
    }

    /** Only a written call of {@code int}, {@code float} or {@code str} is ours: {@code isinstance(v, str)} is not. */
    private static boolean keepsPythonsMeaning(String name, String text) {
        return switch (name) {
            case "len", "abs", "round" -> true;
            case "int", "float", "str" ->
                !Pattern.compile("\\b" + name + "\\s*\\(").matcher(text).find();
            default -> false;
        };
    }

    private static BiFunction<Row, JsonNode, Variable> callback(String name, Callable function, Scope scope) {
        Map<String, @Nullable Expression> injected = new HashMap<>();
        function.parameters().forEach(parameter -> injected.put(parameter, scope.variable(parameter)));
        return (row, v) -> (Variable.Function) (arguments, keywords) -> {
            List<Expression> positional = new ArrayList<>();
            Map<String, Expression> named = new HashMap<>();
            arguments.forEach(argument -> positional.add(new Constant(argument)));
            keywords.forEachEntry((keyword, argument) -> named.put(keyword, new Constant(argument)));
            try {
                return function.call(name, positional, named, injected::get).evaluate(row, v);
            } catch (RuleException e) {
                throw new DataException(e.diagnostic());
            }
        };
    }

    @Override
    public JsonNode evaluate(Row row, JsonNode v) {
        return code.evaluate(name -> {
            BiFunction<Row, JsonNode, Variable> variable = variables.get(name);
            return variable == null ? null : variable.apply(row, v);
        });
    }
}
