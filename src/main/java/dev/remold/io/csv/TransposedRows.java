package dev.remold.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.FileRange;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.io.TempFile;
import dev.remold.io.csv.TextLayout.ExtraRows;
import dev.remold.json.JsonObject;
import dev.remold.spi.Batch;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table as records, whose keys are in the first column. Rows are turned a block at a time, and all
 * blocks but the last wait on disk.
 */
public final class TransposedRows extends SerialSource implements Closeable {
    private static final int BLOCK_BATCHES = 64;

    /** Ends a cell. UTF-8 has no such byte. */
    private static final byte END = (byte) 0xFF;

    private final Limits limits;
    private final String[] keys;
    private final List<String> warnings;

    /** Each has, column by column, the length and the bytes of its cells. */
    private final List<DataInputStream> blocks = new ArrayList<>();

    private final TextLayout layout;
    private final Map<Integer, String> doubts;

    private @Nullable TempFile disk;
    private int columnsTaken;
    private int columnsLeft;

    /** Reads the whole table. The caller closes the stream. */
    public TransposedRows(InputStream in, String name, TextLayout layout, Limits limits) {
        super(name);
        this.limits = limits;
        TextRows rows = new TextRows(in, name, layout, limits, true);
        columnsLeft = Math.max(0, rows.head.header.size() - 1);
        Margins margins = new Margins(rows.head.header);
        List<String> written;
        try {
            written = read(rows, margins);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        this.layout = layout;
        doubts = layout.extraRows == ExtraRows.READ ? Map.of() : margins.doubts();
        keys = TextRows.distinct(written);
        warnings = written.equals(Arrays.asList(keys))
                ? List.of()
                : List.of("the first column of " + name + " repeats keys, which were numbered: x, x_1, x_2");
    }

    private List<String> read(TextRows rows, Margins margins) {
        List<String> firstColumn = new ArrayList<>();
        List<byte[]> block = new ArrayList<>();
        if (!rows.head.header.isEmpty()) {
            margins.add(rows.head.header);
            add(rows.head.header, firstColumn, block);
        }
        long bytes = 0;
        for (Batch batch = rows.newBatch(); batch.fill(); ) {
            for (int i = 0; i < batch.size(); i++) {
                List<String> cells = cells(batch, i);
                margins.add(cells);
                bytes += add(cells, firstColumn, block);
                if (bytes > (long) BLOCK_BATCHES * limits.batchBytes()) {
                    spill(turn(block));
                    bytes = 0;
                }
            }
            RemoldException fault = batch.fault();
            if (fault != null) {
                throw fault;
            }
        }
        blocks.add(new DataInputStream(new ByteArrayInputStream(turn(block))));
        return firstColumn;
    }

    private List<String> cells(Batch batch, int index) {
        try {
            return batch.record(index).valueStream().map(JsonNode::textValue).toList();
        } catch (DataException e) {
            throw DataException.fatal(e.diagnostic().withPlace(new Place(name(), batch.line(index), 0, 0)));
        }
    }

    /** Adds a row, and gives the memory that it takes. */
    private static int add(List<String> cells, List<String> firstColumn, List<byte[]> block) {
        firstColumn.add(cells.get(0));
        ByteArrayOutputStream row = new ByteArrayOutputStream(cells.size() * 8);
        for (String cell : cells.subList(1, cells.size())) {
            row.writeBytes(cell.getBytes(UTF_8));
            row.write(END);
        }
        block.add(row.toByteArray());
        return row.size() + 32;
    }

    /** Empties a block of rows into its columns. */
    private byte[] turn(List<byte[]> block) {
        ByteBuffer columns =
                ByteBuffer.allocate(block.stream().mapToInt(row -> row.length).sum() + Integer.BYTES * columnsLeft);
        int[] done = new int[block.size()];
        for (int column = 0; column < columnsLeft; column++) {
            int start = columns.position();
            columns.putInt(0);
            for (int i = 0; i < done.length; i++) {
                int end = endOfCell(block.get(i), done[i]) + 1;
                columns.put(block.get(i), done[i], end - done[i]);
                done[i] = end;
            }
            columns.putInt(start, columns.position() - start - Integer.BYTES);
        }
        block.clear();
        return columns.array();
    }

    private static int endOfCell(byte[] cells, int start) {
        int at = start;
        while (cells[at] != END) {
            at++;
        }
        return at;
    }

    private void spill(byte[] columns) {
        disk = disk == null ? new TempFile(limits) : disk;
        long position = disk.append(columns, 0, columns.length);
        blocks.add(
                new DataInputStream(new BufferedInputStream(new FileRange(disk.channel(), position, columns.length))));
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Batch newBatch() {
        return new Run() {
            private final List<byte[]> columns = new ArrayList<>();
            private final Map<Integer, String> doubted = new HashMap<>();

            @Override
            protected boolean take() {
                columns.clear();
                doubted.clear();
                for (long bytes = 0; columnsLeft > 0 && bytes < limits.batchBytes(); columnsLeft--) {
                    byte[] column = nextColumn();
                    bytes += column.length;
                    String doubt = doubts.get(++columnsTaken);
                    // One with nothing but the ends of its cells comes from a separator at the end of each row.
                    if (column.length > keys.length && (doubt == null || layout.extraRows != ExtraRows.SKIP)) {
                        if (doubt != null) {
                            doubted.put(size, doubt);
                        }
                        columns.add(column);
                        size++;
                    }
                }
                return columnsLeft > 0;
            }

            @Override
            public JsonNode record(int index) {
                if (doubted.containsKey(index)) {
                    throw TextRows.annotation(doubted.get(index) + ", not a record");
                }
                return object(index);
            }

            /** A column that is no record is given as a row of quoted cells. */
            @Override
            public Text text(int index) {
                if (!doubted.containsKey(index)) {
                    return super.text(index);
                }
                String row = object(index)
                        .valueStream()
                        .map(cell -> '"' + cell.textValue().replace("\"", "\"\"") + '"')
                        .collect(Collectors.joining(String.valueOf(layout.separator)));
                return new Text(row.getBytes(UTF_8), "csv");
            }

            private JsonNode object(int index) {
                byte[] cells = columns.get(index);
                JsonNode[] values = new JsonNode[keys.length];
                for (int i = 0, at = 0; i < values.length; i++) {
                    int end = endOfCell(cells, at);
                    values[i] = TextNode.valueOf(new String(cells, at, end - at, UTF_8));
                    at = end + 1;
                }
                return JsonObject.wrap(keys, values);
            }
        };
    }

    private byte[] nextColumn() {
        ByteArrayOutputStream column = new ByteArrayOutputStream();
        try {
            for (DataInputStream block : blocks) {
                column.writeBytes(block.readNBytes(block.readInt()));
            }
        } catch (IOException e) {
            throw IoFailures.reading("a temporary file", e);
        }
        return column.toByteArray();
    }

    @Override
    public void close() {
        if (disk != null) {
            disk.close();
        }
    }
}
