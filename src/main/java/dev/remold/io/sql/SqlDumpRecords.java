package dev.remold.io.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.io.sql.DumpRows.Layout;
import dev.remold.spi.DataException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The rows of the INSERT statements and COPY blocks of a dump of MySQL, PostgreSQL or SQLite. */
public final class SqlDumpRecords extends SerialSource {
    private final DumpRows rows;
    private final SqlDumpSettings settings;
    private final Limits limits;
    private final AtomicBoolean hasExpressions = new AtomicBoolean();

    /** Where a row lies in its batch, and in the file. */
    private record Row(Layout layout, int start, int end, long line) {}

    /** The caller closes the stream. */
    public SqlDumpRecords(InputStream in, String name, SqlDumpSettings settings, Limits limits) {
        super(name);
        this.rows = new DumpRows(in, name, settings, limits);
        this.settings = settings;
        this.limits = limits;
    }

    @Override
    public Batch newBatch() {
        return new Rows();
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(rows.warnings());
        if (hasExpressions.get()) {
            warnings.add(name() + " has expressions among its values, which were left out");
        }
        return warnings;
    }

    private final class Rows extends Run {
        private final RowValues values = new RowValues(settings, limits, () -> hasExpressions.set(true));
        private final List<Row> found = new ArrayList<>();
        private byte[] bytes = new byte[0];

        @Override
        protected boolean take() {
            found.clear();
            Tokens tokens = rows.tokens;
            for (int used = 0; used + size < limits.batchBytes(); size++) {
                Layout layout = rows.next();
                if (layout == null) {
                    return false;
                }
                int length = tokens.at - tokens.mark;
                if (length > bytes.length - used) {
                    bytes = Arrays.copyOf(bytes, used + length + limits.batchBytes());
                }
                System.arraycopy(tokens.bytes, tokens.mark, bytes, used, length);
                found.add(new Row(layout, used, used + length, tokens.line()));
                used += length;
            }
            return true;
        }

        @Override
        public JsonNode record(int index) {
            Row row = found.get(index);
            return values.record(row.layout, bytes, row.start, row.end);
        }

        @Override
        public long line(int index) {
            return found.get(index).line;
        }

        @Override
        public Text text(int index) {
            try {
                return super.text(index);
            } catch (DataException unreadable) {
                Row row = found.get(index);
                return new Text(Arrays.copyOfRange(bytes, row.start, row.end), "sql");
            }
        }
    }
}
