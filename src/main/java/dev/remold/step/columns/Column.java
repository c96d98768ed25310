package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateNode;
import dev.remold.json.Json;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled column, which takes one value through its stages. */
final class Column {
    private record Segment(Piece written, Expression code) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Stage(Segment[] segments, @Nullable Segment handler) {}

    final Field field;
    private final Datatype type;
    private final DateCasts dates;
    private final List<Stage> stages = new ArrayList<>();
    private final @Nullable Segment handler;
    private final boolean isId;
    private final boolean hasInitializer;

    /** False when the initializer neither reads {@code v} nor has a handler that could. */
    private final boolean needsStart;

    /** The other columns that the initializer names. */
    private final List<Field> awaited = new ArrayList<>();

    Column(Definitions table, int index, Datatype type, Transform transform) {
        this.field = new Field(table.columns.get(index), table.columns);
        this.type = type;
        this.dates = table.dates;
        this.isId = index == 0 && field.name.equals("id");
        this.hasInitializer = !transform.stages().get(0).segments().isEmpty();
        table.isNumbered |= isId;
        Scope initial = new Scope(table, index, type, false);
        for (Transform.Stage stage : transform.stages()) {
            List<Segment> segments = new ArrayList<>();
            for (Piece piece : stage.segments()) {
                segments.add(compile(piece, stages.isEmpty() ? initial : new Scope(table, index, type, false), table));
            }
            Piece guard = stage.handler();
            stages.add(new Stage(
                    segments.toArray(new Segment[0]),
                    guard == null ? null : compile(guard, new Scope(table, index, type, true), table)));
        }
        Piece guard = transform.handler();
        handler = guard == null ? null : new Segment(guard, new Scope(table, index, type, true).compile(guard));
        needsStart = !hasInitializer || initial.readsValue || handler != null || stages.get(0).handler != null;
    }

    private Segment compile(Piece piece, Scope scope, Definitions table) {
        Expression code = scope.compile(piece);
        for (Field read : scope.fields) {
            if (stages.isEmpty() && read.column >= 0 && read.column != field.column) {
                awaited.add(read);
            } else if (!stages.isEmpty() && read.column < 0 && awaited.isEmpty()) {
                throw new RuleException(piece.mark(Diagnostic.of("the table has no column \"" + read.name + "\"")
                        .withHelp("only the initializer, after ^, sees the fields of the source")
                        .suggesting(read.name, table.columns)));
            }
        }
        return new Segment(piece, code);
    }

    /** How many stages it has, stage 0 included. */
    int stages() {
        return stages.size();
    }

    /** Whether it takes nothing but the source field of its name. */
    boolean isCopy() {
        return !isId && stages.size() == 1 && !hasInitializer;
    }

    /** Whether its initializer names a column that the source lacks, so that it must wait for the others. */
    boolean isLate(JsonNode source) {
        for (int i = 0; i < awaited.size(); i++) {
            if (awaited.get(i).in(source) == null) {
                return true;
            }
        }
        return false;
    }

    /** The value after stage 0. */
    JsonNode initialize(Row row) {
        JsonNode value = needsStart ? field.in(row.source) : NullNode.instance;
        if (value == null) {
            value = isId ? new LongNode(row.number) : NullNode.instance;
            row.lacksField |= isCopy();
        }
        value = hasInitializer ? run(0, row, value) : value;
        JsonNode cast = cast(value);
        return cast instanceof Failed && !isText(value) ? value : cast;
    }

    static boolean isText(JsonNode value) {
        return value instanceof TextNode || (value.isTextual() && !(value instanceof DateNode));
    }

    /** The value after a stage. When the column's handler gives it, the row notes that the column is done. */
    JsonNode run(int index, Row row, JsonNode start) {
        Stage stage = stages.get(index);
        JsonNode value = start;
        for (Segment segment : stage.segments) {
            try {
                value = segment.code.evaluate(row, value);
            } catch (DataException e) {
                return handle(e, segment, stage.handler, row, value);
            }
        }
        return value;
    }

    private JsonNode handle(
            DataException failure, Segment culprit, @Nullable Segment ofStage, Row row, JsonNode value) {
        Segment guard = ofStage != null ? ofStage : row.isSettled(field.column) ? null : handler;
        if (guard == null || failure.isFatal()) {
            String where = row.isInitializing && !needsStart ? "" : " where v is " + Json.describe(value);
            Diagnostic cause = failure.diagnostic();
            Diagnostic described = Diagnostic.of(
                            "the column \"" + field.name + "\" fails" + where + ": " + cause.message())
                    .withHelp(
                            cause.help().isEmpty()
                                    ? "add a handler, such as !ignore, or pass --rejects FILE"
                                    : cause.help());
            throw failure.with(culprit.written.mark(described).withPointer(pointer()));
        }
        if (ofStage == null) {
            row.settle(field.column);
        }
        row.exception = new TextNode(failure.diagnostic().message());
        try {
            return guard.code.evaluate(row, value);
        } catch (DataException e) {
            return handle(e, guard, null, row, value);
        }
    }

    JsonNode cast(JsonNode value) {
        try {
            return type.cast(value, dates);
        } catch (DataException fatal) {
            throw fatal.with(fatal.diagnostic().withPointer(pointer()));
        }
    }

    /** Says why a value failed its final cast. */
    String describe(JsonNode value, Failed failed) {
        return "the column \"" + field.name + "\" " + failed.describe(value, type);
    }

    String pointer() {
        return "/" + Pointer.escape(field.name);
    }
}
