package dev.remold.io.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.FileRange;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** The rows of a Parquet file as objects. Memory holds one page of each column. */
public final class ParquetRecords extends SerialSource implements Closeable {
    private static final int TAIL = 8;

    private final FileChannel file;
    private final LongConsumer progress;
    private final Limits limits;
    private final Iterator<RowGroup> groups;
    private final RowReader reader;
    private long rowsLeft;

    private ParquetRecords(FileChannel file, String name, LongConsumer progress, Limits limits) throws IOException {
        super(name);
        this.file = file;
        this.progress = progress;
        this.limits = limits;
        FileMetaData footer = footer(file);
        groups = footer.row_groups.iterator();
        // A list takes two levels of the schema.
        reader = new RowReader(Field.root(footer.schema, 2 * limits.maxDepth()), limits.maxRecordBytes());
    }

    /** Reads the footer of an open file, which is closed with the records, or at once on failure. */
    public static ParquetRecords open(FileChannel file, String name, LongConsumer progress, Limits limits)
            throws IOException {
        try {
            return new ParquetRecords(file, name, progress, limits);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw explained(e, name);
        }
    }

    private static FileMetaData footer(FileChannel file) throws IOException {
        long end = Math.max(0, file.size() - TAIL);
        byte[] tail = new FileRange(file, end, file.size() - end).readAllBytes();
        String ending = new String(tail, ISO_8859_1);
        if (ending.endsWith("PARE")) {
            throw new DataException("the Parquet file is encrypted", "export it without encryption");
        }
        if (tail.length < TAIL || !ending.endsWith(Parquet.MAGIC)) {
            throw new DataException(
                    "the input does not end as a Parquet file does", "check that it is Parquet, and whole");
        }
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        return Util.readFileMetaData(new BufferedInputStream(new FileRange(file, end - length, length)));
    }

    /** The library tells of damage by all kinds of exception. */
    private static RemoldException explained(Exception thrown, String name) {
        Place place = new Place(name, 0, 0, 0);
        Throwable cause = thrown;
        while (!(cause instanceof RemoldException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof RemoldException known) {
            return known instanceof DataException data
                    ? data.with(data.diagnostic().withPlace(place))
                    : known;
        }
        String detail = cause.getClass() == IOException.class || cause instanceof IllegalStateException
                ? ": " + cause.getMessage()
                : "";
        return new DataException(
                Diagnostic.of("the Parquet file is damaged" + detail)
                        .withPlace(place)
                        .withHelp("export or copy it again"),
                thrown);
    }

    private boolean hasNext() {
        while (rowsLeft <= 0) {
            reader.end();
            if (!groups.hasNext()) {
                return false;
            }
            RowGroup group = groups.next();
            rowsLeft = group.num_rows;
            if (rowsLeft != 0) {
                reader.start(group, file, progress);
            }
        }
        return true;
    }

    @Override
    public Batch newBatch() {
        return new Run() {
            private final List<RowReader.Row> rows = new ArrayList<>();

            @Override
            protected boolean take() {
                rows.clear();
                try {
                    for (long weight = 0; weight < limits.batchBytes() && hasNext(); rowsLeft--) {
                        RowReader.Row row = reader.next();
                        rows.add(row);
                        size++;
                        weight += 1 + row.weight();
                    }
                    return hasNext();
                } catch (RuntimeException e) {
                    throw explained(e, name());
                }
            }

            @Override
            public JsonNode record(int index) {
                RowReader.Row row = rows.get(index);
                if (row.fault() != null) {
                    throw row.fault();
                }
                return row.value();
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
