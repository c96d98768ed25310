package dev.remold.io.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.optional.OptionalLibrary;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/** The values of an Avro container file. Each worker decompresses and decodes blocks of its own. */
public final class AvroRecords extends SerialSource {
    private final Container container;
    private final Readers.Reader reader;
    private final int maxDepth;

    /** The caller closes the stream. */
    public AvroRecords(InputStream in, String name, AvroSettings settings, Limits limits) {
        super(name);
        OptionalLibrary.require("Avro", OptionalLibrary.AVRO);
        try {
            container = new Container(in, limits.maxRecordBytes());
        } catch (IOException e) {
            throw IoFailures.reading(name(), e);
        }
        reader = new Readers(settings).of(container.schema);
        maxDepth = limits.maxDepth();
    }

    @Override
    public Batch newBatch() {
        return new Run() {
            private byte[] packed = new byte[0];
            private @Nullable Datums datums;
            private int decoded;
            private JsonNode last = NullNode.instance;

            @Override
            protected boolean take() {
                try {
                    Container.Block block = container.next();
                    if (block != null) {
                        packed = block.bytes();
                        size = block.count();
                        datums = null;
                    }
                    return block != null;
                } catch (IOException e) {
                    throw IoFailures.reading(name(), e);
                }
            }

            /** A record's start is known only from the one before, so a failure leaves the block unreadable. */
            @Override
            public JsonNode record(int index) {
                try {
                    if (datums == null || index + 1 < decoded) {
                        datums = new Datums(container.decompress(packed), maxDepth);
                        decoded = 0;
                    }
                    for (; decoded <= index; decoded++) {
                        last = reader.read(datums);
                    }
                    if (decoded == size && !datums.decoder.isEnd()) {
                        throw new IOException("it has more bytes than its records");
                    }
                    return last;
                } catch (DataException e) {
                    throw DataException.fatal(e.diagnostic());
                } catch (IOException | DateTimeException | ArithmeticException | IllegalArgumentException e) {
                    String reason = e instanceof EOFException ? "it ends inside a record" : e.getMessage();
                    throw DataException.fatal(Diagnostic.of("cannot read a block of the Avro file: " + reason)
                            .withHelp("export or copy the file again"));
                }
            }
        };
    }
}
