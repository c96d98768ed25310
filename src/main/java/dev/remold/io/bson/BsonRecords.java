package dev.remold.io.bson;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Feed;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.optional.OptionalLibrary;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The documents of a BSON file, which follow one another, each after its length. */
public final class BsonRecords extends SerialSource {
    private static final int SMALLEST = 5;
    private static final int ARCHIVE_MAGIC = 0x8199E26D;

    private final Feed feed;
    private final Limits limits;

    /** The caller closes the stream. */
    public BsonRecords(InputStream in, String name, Limits limits) {
        super(name);
        OptionalLibrary.require("BSON", OptionalLibrary.BSON);
        this.feed = new Feed(in, name);
        this.limits = limits;
    }

    @Override
    public Batch newBatch() {
        return new Documents();
    }

    private final class Documents extends Run {
        private final Feed.Chunk chunk = new Feed.Chunk();
        private int[] starts = new int[64];

        @Override
        protected boolean take() {
            feed.fill(chunk, limits.batchBytes());
            ByteBuffer bytes = ByteBuffer.wrap(chunk.bytes).order(ByteOrder.LITTLE_ENDIAN);
            int at = 0;
            while (chunk.limit - at >= Integer.BYTES && checked(bytes.getInt(at)) <= chunk.limit - at) {
                if (size + 1 == starts.length) {
                    starts = Arrays.copyOf(starts, starts.length * 2);
                }
                at += bytes.getInt(at);
                starts[++size] = at;
            }
            if (chunk.last && at < chunk.limit) {
                throw broken("the file ends inside a document", "check that it is a whole .bson file of mongodump");
            }
            feed.putBack(chunk, at);
            return !chunk.last;
        }

        private int checked(int length) {
            if (length == ARCHIVE_MAGIC) {
                throw broken(
                        "this is an archive of mongodump, not one collection", "dump with --out in place of --archive");
            }
            if (length < SMALLEST || length > limits.maxRecordBytes()) {
                throw broken(
                        "a BSON document claims a length of " + length + " bytes",
                        "check that it is a .bson file of mongodump; for larger records, raise --max-record-mb");
            }
            return length;
        }

        private DataException broken(String message, String help) {
            return new DataException(Diagnostic.of(message)
                    .withPlace(new Place(name(), 0, 0, ordinal(size)))
                    .withHelp(help));
        }

        @Override
        public JsonNode record(int index) {
            return BsonValues.read(chunk.bytes, starts[index], starts[index + 1], limits.maxDepth());
        }
    }
}
