package dev.remold.io.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.InOrder;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.RecordSource;
import dev.remold.io.table.RecordSpool;
import dev.remold.io.table.Rows;
import dev.remold.io.table.Shape;
import dev.remold.spi.RemoldException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes spooled records as a Parquet file, each worker one row group at a time. */
public final class ParquetTable {
    /** How deep structs and lists go. What lies deeper is written as JSON. */
    public static final int LEVELS = 32;

    /** The JSON that makes one row group. */
    private static final long GROUP_BYTES = 32L << 20;

    private final OutputStream out;
    private final String name;
    private final List<RowGroup> groups = new ArrayList<>();
    private long position;

    /** The caller closes the stream. */
    public ParquetTable(OutputStream out, String name) {
        this.out = out;
        this.name = name;
    }

    /** The spool must have learnt {@link #LEVELS} levels. */
    public void write(RecordSpool records, int threads, Limits limits) {
        Shape shape = records.shape();
        if (shape.count() > 0 && shape.members().isEmpty()) {
            throw Rows.noColumns();
        }
        List<SchemaElement> schema = Schemas.of(shape);
        Field root = Field.root(schema, Integer.MAX_VALUE);
        List<Supplier<RecordSource>> slices = records.slices(GROUP_BYTES);
        int fitting = (int) Math.max(1, Runtime.getRuntime().maxMemory() / (2 * GROUP_BYTES));
        try {
            out.write(Parquet.MAGIC.getBytes(UTF_8));
            position = Parquet.MAGIC.length();
            InOrder.run(slices.size(), Math.min(threads, fitting), () -> (index, awaitTurn) -> {
                RowGroupWriter group = encode(slices.get(index).get(), root, limits);
                awaitTurn.run();
                append(group);
            });
            writeFooter(new FileMetaData(1, schema, shape.count(), groups)
                    .setCreated_by("remold")
                    .setColumn_orders(
                            Collections.nCopies(root.endLeaf, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))));
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }

    private static RowGroupWriter encode(RecordSource slice, Field root, Limits limits) {
        RowGroupWriter group = new RowGroupWriter(root, limits.maxDepth());
        for (RecordSource.Batch batch = slice.newBatch(); batch.fill(); ) {
            for (int i = 0; i < batch.size(); i++) {
                group.add(batch.record(i));
            }
            RemoldException fault = batch.fault();
            if (fault != null) {
                throw fault;
            }
        }
        group.finish();
        return group;
    }

    private void append(RowGroupWriter group) {
        try {
            RowGroup written = group.writeTo(out, position);
            groups.add(written);
            position += written.total_compressed_size;
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }

    private void writeFooter(FileMetaData footer) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        bytes.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size())
                .array());
        bytes.write(Parquet.MAGIC.getBytes(UTF_8));
        bytes.writeTo(out);
    }
}
