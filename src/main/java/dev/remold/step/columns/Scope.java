package dev.remold.step.columns;

import dev.remold.spi.Converter;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonObject;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that one stage or handler of one column can use. It notes what they need of the table. */
final class Scope {
    static final List<String> VARIABLES = List.of(
            "v",
            "row",
            "row_n",
            "i_s",
            "header_s",
            "i_d",
            "header_d",
            "scratch",
            "accumulator",
            "errors",
            "source",
            "manager",
            "pipe",
            "exception");

    private static final Expression VALUE = (row, v) -> v;

    /** The fields that the expressions cannot do without. */
    final List<Field> fields = new ArrayList<>();

    private final Definitions table;
    private final int column;
    private final Builtins builtins;
    private final boolean isHandler;

    /** The table's own functions, compiled for this scope. */
    private final Map<String, Callable> compiled = new HashMap<>();

    /** How many of the table's own functions can be named: inside one, only those before it. */
    private int visible;

    Scope(Definitions table, int column, Datatype type, boolean isHandler) {
        this.table = table;
        this.column = column;
        this.builtins = new Builtins(type, table.dates);
        this.isHandler = isHandler;
        this.visible = table.functions.size();
    }

    /** Compiles to Java where that can be done, and otherwise hands the text to Python. */
    Expression compile(Piece piece) {
        Expression inJava = Parser.parse(piece, this);
        return inJava != null ? inJava : PythonSegment.compile(piece, this);
    }

    /** Looks up a name of {@code row}; {@code isNeeded} when its absence is an error. */
    Field field(String name, boolean isNeeded) {
        Field field = new Field(name, table.columns);
        if (isNeeded) {
            fields.add(field);
        }
        return field;
    }

    /** An injected value, or null when there is none of this name. */
    @Nullable
    Expression variable(String name) {
        table.isNumbered |= name.equals("row_n");
        table.hasMemory |= name.equals("scratch") || name.equals("accumulator") || name.equals("errors");
        String header = table.columns.get(column);
        return switch (name) {
            case "v" -> VALUE;
            case "row" -> (row, v) -> row.asObject();
            case "row_n" -> (row, v) -> new LongNode(row.number);
            case "i_s" ->
                (row, v) -> {
                    int index = row.isInitializing ? JsonObject.of(row.source).indexOf(header) : column;
                    return index < 0 ? NullNode.instance : new LongNode(index);
                };
            case "header_s" ->
                (row, v) -> row.isInitializing && row.source.has(header) ? new TextNode(header) : NullNode.instance;
            case "i_d" -> new Expression.Constant(new LongNode(column));
            case "header_d" -> new Expression.Constant(new TextNode(header));
            case "scratch" -> (row, v) -> row.memory().scratch;
            case "accumulator" -> (row, v) -> row.memory().accumulator;
            case "errors" -> (row, v) -> row.memory().errors();
            case "source" ->
                (row, v) -> new TextNode(
                        row.output == null ? "" : row.output.place().source());
            case "manager" -> (row, v) -> new POJONode(table.host.manager());
            case "pipe" -> new Expression.Constant(NullNode.instance);
            case "exception" -> isHandler ? (row, v) -> row.exception : null;
            default -> null;
        };
    }

    /** The table's function of this name, else the host's, else the built-in one, else null. */
    @Nullable
    Callable function(String name) {
        int index = table.functions.indexOf(name);
        if (index < 0 || index >= visible) {
            ColumnFunction hosted = table.host.columnFunctions().get(name);
            return hosted == null ? builtins.find(name) : Callable.hosted(hosted);
        }
        if (!compiled.containsKey(name)) {
            int outer = visible;
            visible = index;
            Expression body = compile(requireNonNull(table.bodies.get(name)));
            visible = outer;
            compiled.put(name, new Callable(List.of("v"), 0, (row, arguments) -> body.evaluate(row, arguments[0])));
        }
        return compiled.get(name);
    }

    /**
     * A call with these arguments first, and the other parameters filled by name.
     *
     * @throws RuleException when the arguments do not suit
     */
    Expression call(String name, Callable function, List<Expression> positional, Map<String, Expression> named) {
        List<String> parameters = function.parameters();
        String help = "it is " + name + "(" + String.join(", ", parameters) + ")";
        if (positional.size() > parameters.size()
                || !parameters.subList(positional.size(), parameters.size()).containsAll(named.keySet())) {
            throw new RuleException(
                    Diagnostic.of(name + " does not take these arguments").withHelp(help));
        }
        List<Expression> arguments = new ArrayList<>(positional);
        for (String parameter : parameters.subList(positional.size(), parameters.size())) {
            Expression argument = named.containsKey(parameter) ? named.get(parameter) : variable(parameter);
            if (argument == null && arguments.size() < parameters.size() - function.optional()) {
                throw new RuleException(Diagnostic.of(name + " needs a value for its parameter " + parameter)
                        .withHelp(parameter.equals("exception") ? "only a handler, after !, has one" : help));
            }
            arguments.add(argument == null ? new Expression.Constant(NullNode.instance) : argument);
        }
        Callable.Body body = function.body();
        if (body instanceof Callable.Unary unary) {
            Converter code = unary.function();
            Expression argument = arguments.get(0);
            return argument.equals(VALUE) ? (row, v) -> code.convert(v) : (row, v) -> code.convert(argument.evaluate(row, v));
        }
        return (row, v) -> body.call(row, Expression.evaluateAll(arguments, row, v));
    }

    Diagnostic unknown(String name) {
        List<String> known = new ArrayList<>(table.functions.subList(0, visible));
        known.addAll(table.host.columnFunctions().keySet());
        known.addAll(Builtins.NAMES);
        known.addAll(VARIABLES);
        Diagnostic mistake = Diagnostic.of("unknown name \"" + name + "\"");
        if (name.equals("exception") || table.functions.contains(name)) {
            return mistake.withHelp(
                    name.equals("exception")
                            ? "only a handler, after !, has one"
                            : "a function can call only those above it");
        }
        return table.columns.contains(name)
                ? mistake.withHelp("for the column, write row." + name)
                : mistake.withHelp("a field is row." + name
                                + "; a function is defined under functions, or in the Environment")
                        .suggesting(name, known);
    }
}
