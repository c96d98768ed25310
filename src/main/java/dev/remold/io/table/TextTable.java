package dev.remold.io.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.ResultSink;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result as CSV, TSV or PostgreSQL's text form, with a column for each field of any record, in the order in
 * which they first appear.
 *
 * <p>Workers spool finished rows in the columns that they know so far. At the end most are simply copied; only those
 * from before the last new column are laid out again.
 */
public final class TextTable implements ResultSink, AutoCloseable {
    private final SpooledRows spool;
    private final OutputStream out;
    private final String name;
    private final Supplier<CellWriter> writers;
    private final boolean fixed;
    private final int threads;

    /** Replaced, never changed. */
    private volatile List<String> columns;

    /**
     * The caller closes the stream.
     *
     * @param columns the only columns, or none to take those of the records
     */
    public TextTable(
            OutputStream out,
            String name,
            Supplier<CellWriter> writers,
            List<String> columns,
            int threads,
            Limits limits) {
        this.spool = new SpooledRows(limits);
        this.out = out;
        this.name = name;
        this.writers = writers;
        this.columns = columns;
        this.fixed = !columns.isEmpty();
        this.threads = threads;
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    @Override
    public boolean survivesFailure() {
        return true;
    }

    @Override
    public Part newPart() {
        return new RowEncoder();
    }

    @Override
    public void finishRecords() {
        if (columns.isEmpty()) {
            if (!spool.isEmpty()) {
                throw Rows.noColumns();
            }
            return;
        }
        CellWriter header = writers.get();
        header.header(columns);
        send(header);
        spool.drain(columns, writers, threads, this::send);
    }

    private void send(CellWriter rows) {
        try {
            out.write(rows.buffer(), 0, rows.size());
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }

    @Override
    public void writeValue(JsonNode value) {
        Rows.writeOnly(value, this);
    }

    @Override
    public void close() {
        spool.close();
    }

    private final class RowEncoder implements Part {
        private final CellWriter cells = writers.get();
        private final List<SpooledRows.Block> blocks = new ArrayList<>();

        /** The table's columns as last seen, and after them those that this batch has brought. */
        private final List<String> names = new ArrayList<>();

        private final Map<String, Integer> positions = new HashMap<>();
        private List<String> adopted = List.of();
        private @Nullable JsonNode[] row = new JsonNode[0];
        private int narrowest;

        RowEncoder() {
            adopt();
        }

        private void adopt() {
            adopted = columns;
            forgetFrom(0);
            adopted.forEach(this::addColumn);
        }

        private int addColumn(String field) {
            positions.put(field, names.size());
            names.add(field);
            return names.size() - 1;
        }

        private void forgetFrom(int width) {
            while (names.size() > width) {
                positions.remove(names.remove(names.size() - 1));
            }
        }

        /** A record that fails leaves neither cells nor columns behind. */
        @Override
        public void add(JsonNode record) {
            int width = names.size();
            int start = cells.size();
            try {
                arrange(Rows.fields(record));
                write();
            } catch (RuntimeException e) {
                Arrays.fill(row, null);
                forgetFrom(width);
                cells.truncate(start);
                throw e;
            }
            if (start == 0) {
                narrowest = names.size();
            }
            if (cells.size() >= SpooledRows.BLOCK_BYTES) {
                flush();
            }
        }

        private void arrange(JsonObject fields) {
            if (row.length <= names.size() + fields.size()) {
                row = new JsonNode[2 * (names.size() + fields.size()) + 1];
            }
            for (int i = 0; i < fields.size(); i++) {
                String field = fields.name(i);
                row[i < names.size() && names.get(i).equals(field) ? i : position(field)] = fields.value(i);
            }
        }

        private int position(String field) {
            Integer known = positions.get(field);
            if (known != null) {
                return known;
            }
            if (fixed) {
                throw new DataException(Diagnostic.of("the field \"" + field + "\" is not among the columns")
                        .withHelp("add it to --columns, or remove it in a rule"));
            }
            if (names.size() == Rows.MAX_COLUMNS) {
                throw Rows.tooManyColumns();
            }
            return addColumn(field);
        }

        private void write() {
            int column = 0;
            try {
                do {
                    JsonNode value = row[column];
                    row[column] = null;
                    if (column > 0) {
                        cells.separate();
                    }
                    cells.cell(value == null ? NullNode.instance : value);
                } while (++column < names.size());
            } catch (DataException e) {
                throw e.with(e.diagnostic().withPointer(Rows.pointer(names.get(column))));
            }
            cells.endRow();
        }

        private void flush() {
            if (cells.size() > 0) {
                blocks.add(
                        spool.store(cells, names.size() == adopted.size() ? adopted : List.copyOf(names), narrowest));
                cells.truncate(0);
            }
        }

        @Override
        public void commit() {
            flush();
            blocks.forEach(spool::enqueue);
            blocks.clear();
            boolean grew = names.size() > adopted.size();
            if (grew) {
                Set<String> union = new LinkedHashSet<>(columns);
                union.addAll(names);
                if (union.size() > Rows.MAX_COLUMNS) {
                    throw Rows.tooManyColumns();
                }
                columns = List.copyOf(union);
            }
            if (adopted.size() < columns.size()) {
                adopt();
            }
        }
    }
}
