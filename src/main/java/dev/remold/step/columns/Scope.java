package dev.remold.step.columns;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonObject;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.Diagnostic;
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

    /** The fields that the expressions cannot do without. */
    final List<Field> fields = new ArrayList<>();

    boolean readsValue;

    /** Whether a function that the expressions call takes {@code scratch} or {@code accumulator}. */
    boolean callsShareMemory;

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
        return inJava != null ? inJava : new PythonSegment(piece, this, table.python());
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
        table.hasMemory |= Memory.isShared(name) || name.equals("errors");
        readsValue |= name.equals("v");
        String header = table.columns.get(column);
        return switch (name) {
            case "v" -> Expression.VALUE;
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
            callsShareMemory |= hosted != null && hosted.parameters().stream().anyMatch(Memory::isShared);
            return hosted == null ? builtins.find(name) : Callable.hosted(hosted);
        }
        if (!compiled.containsKey(name)) {
            int outer = visible;
            visible = index;
            Piece written = requireNonNull(table.bodies.get(name));
            Expression body = compile(written);
            callsShareMemory |= written.tokens().stream().map(Token::text).anyMatch(Memory::isShared);
            visible = outer;
            compiled.put(name, new Callable(List.of("v"), 0, (row, arguments) -> body.evaluate(row, arguments[0])));
        }
        return compiled.get(name);
    }

    /** Whether the table or the host defines a function of this name. */
    boolean isUsers(String name) {
        return table.functions.subList(0, visible).contains(name)
                || table.host.columnFunctions().containsKey(name);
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
