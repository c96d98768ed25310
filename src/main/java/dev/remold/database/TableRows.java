package dev.remold.database;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.RecordSource;
import dev.remold.io.table.RecordSpool;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import java.sql.SQLException;
import java.util.List;
import java.util.function.ToLongFunction;

/** The rows of one table, read from the spooled records in their order. Used once. */
final class TableRows {
    /** Takes a row's cells, which are valid only during the call. */
    interface Receiver {
        void accept(JsonNode[] cells) throws SQLException;
    }

    private final RecordSpool spool;
    private final List<Layout> path;
    private final List<Layout.Cell> cells;
    private final JsonNode[] row;
    private final int maxDepth;

    /** The key of the current row of each table on the path. */
    private final long[] keys;

    /**
     * @param path the tables from the records' down to this one
     * @param lastKey the greatest key that a table had before this load
     */
    TableRows(RecordSpool spool, List<Layout> path, ToLongFunction<Layout> lastKey, int maxDepth) {
        this.spool = spool;
        this.path = path;
        this.cells = path.get(path.size() - 1).cells();
        this.row = new JsonNode[cells.size()];
        this.keys = path.stream().mapToLong(lastKey).toArray();
        this.maxDepth = maxDepth;
    }

    List<Kind> kinds() {
        return cells.stream().map(Layout.Cell::kind).toList();
    }

    int maxDepth() {
        return maxDepth;
    }

    void forEach(Receiver receiver) throws SQLException {
        RecordSource source = spool.replay().source();
        RecordSource.Batch batch = source.newBatch();
        while (batch.fill()) {
            for (int i = 0, size = batch.size(); i < size; i++) {
                visit(batch.record(i), 0, 0, receiver);
            }
            RuntimeException fault = batch.fault();
            if (fault != null) {
                throw fault;
            }
        }
        source.finish();
    }

    private void visit(JsonNode object, int level, int index, Receiver receiver) throws SQLException {
        keys[level]++;
        if (level + 1 == path.size()) {
            fill(JsonObject.of(object), level, index);
            receiver.accept(row);
            return;
        }
        JsonNode nested = object.get(path.get(level + 1).field());
        if (nested != null && nested.isArray()) {
            JsonArray elements = JsonArray.of(nested);
            for (int i = 0; i < elements.size(); i++) {
                visit(elements.value(i), level + 1, i, receiver);
            }
        }
    }

    private void fill(JsonObject object, int level, int index) {
        for (int i = 0; i < row.length; i++) {
            Layout.Cell cell = cells.get(i);
            row[i] = switch (cell.from()) {
                case ROW -> new LongNode(keys[level]);
                case PARENT_ROW -> new LongNode(keys[level - 1]);
                case INDEX -> new LongNode(index);
                case VALUE, LENGTH -> read(object, cell);
            };
        }
    }

    private static JsonNode read(JsonObject object, Layout.Cell cell) {
        JsonNode value = object.get(cell.field());
        if (value == null || value.isNull()) {
            return NullNode.instance;
        }
        return cell.from() == Layout.From.LENGTH ? new LongNode(value.size()) : value;
    }
}
