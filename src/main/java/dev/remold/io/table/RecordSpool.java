package dev.remold.io.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Document;
import dev.remold.io.FileRange;
import dev.remold.io.IoFailures;
import dev.remold.io.JsonInput;
import dev.remold.io.JsonOutput;
import dev.remold.io.Limits;
import dev.remold.io.RecordSource;
import dev.remold.io.ResultSink;
import dev.remold.io.TempFile;
import dev.remold.json.JsonObject;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps a result in a temporary file and learns its {@link Shape}, on all workers, for an output that must know every
 * column and type before its first row. Each record must be an object.
 */
public final class RecordSpool implements ResultSink, AutoCloseable {
    private static final String NAME = "the result";

    private final TempFile file;
    private final int levels;
    private final Limits limits;
    private final JsonOutput lines;
    private final Shape shape;

    /** @param levels how many levels of containers the shape describes: 1 for the columns only */
    public RecordSpool(int levels, Limits limits) {
        this.file = new TempFile(limits);
        this.levels = levels;
        this.limits = limits;
        this.lines = new JsonOutput(file.output(), NAME, true, false, limits);
        this.shape = Shape.ofRecords(levels);
    }

    /** Of all records: its count is the number of rows, and its members are the columns. */
    public Shape shape() {
        return shape;
    }

    /** The records again, in order and for any number of workers. May be called more than once. */
    public Document.Records replay() {
        return read(file.input());
    }

    /** The records again, in runs of about this much JSON that can each be read on its own. */
    public List<Supplier<RecordSource>> slices(long bytes) {
        List<Supplier<RecordSource>> slices = new ArrayList<>();
        for (long next = 0; next < file.size(); ) {
            long start = next;
            long end = lineEnd(start + bytes);
            slices.add(() ->
                    read(new FileRange(file.channel(), start, end - start)).source());
            next = end;
        }
        return slices;
    }

    private long lineEnd(long from) {
        InputStream rest = new BufferedInputStream(new FileRange(file.channel(), from, file.size() - from));
        try {
            long end = from + 1;
            while (end < file.size() && rest.read() != '\n') {
                end++;
            }
            return Math.min(end, file.size());
        } catch (IOException e) {
            throw IoFailures.reading("a temporary file", e);
        }
    }

    private Document.Records read(InputStream in) {
        Limits anySize = new Limits(limits.maxDepth(), Limits.MAX_VALUE_BYTES, limits.batchBytes());
        return (Document.Records) JsonInput.open(in, NAME, JsonInput.Layout.LINES, List.of(), anySize);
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
        Part text = lines.newPart();
        return new Part() {
            private Shape learnt = Shape.ofRecords(levels);

            @Override
            public void add(JsonNode record) {
                JsonObject fields = Rows.fields(record);
                text.add(record);
                learnt.add(fields);
            }

            @Override
            public void commit() {
                text.commit();
                shape.merge(learnt);
                learnt = Shape.ofRecords(levels);
                if (shape.isCrowded()) {
                    throw Rows.tooManyColumns();
                }
            }
        };
    }

    @Override
    public void finishRecords() {}

    @Override
    public void writeValue(JsonNode value) {
        Rows.writeOnly(value, this);
    }

    @Override
    public void close() {
        file.close();
    }
}
