package dev.remold.io.avro;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Utf8;
import dev.remold.json.Nesting;
import dev.remold.spi.DataException;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** A position in a decompressed block. Lengths are checked against the block before anything is made of them. */
final class Datums {
    /** Nulls and empty records take no bytes, so their number in a block needs a bound of its own. */
    private static final int FREE_ITEMS = 1_000_000;

    final BinaryDecoder decoder;
    private final byte[] bytes;
    private final int maxDepth;
    private int depth;
    private long itemsLeft;

    Datums(byte[] bytes, int maxDepth) {
        this.bytes = bytes;
        this.maxDepth = maxDepth;
        this.decoder = DecoderFactory.get().binaryDecoder(bytes, null);
        this.itemsLeft = FREE_ITEMS + 2L * bytes.length;
    }

    /** Moves past some bytes, and gives the position of the first. */
    private int skip(int length) throws IOException {
        int left = decoder.inputStream().available();
        if (length < 0 || length > left) {
            throw new EOFException();
        }
        decoder.skipFixed(length);
        return bytes.length - left;
    }

    String text() throws IOException {
        int length = decoder.readInt();
        int start = skip(length);
        return Utf8.decode(bytes, start, start + length);
    }

    byte[] bytes(int length) throws IOException {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    /** The number of items in the next part of an array or map; 0 at its end. */
    long items() throws IOException {
        long count = decoder.readLong();
        if (count < 0) {
            decoder.readLong();
            count = -count;
        }
        if (count < 0 || count > itemsLeft) {
            throw new IOException("a list claims more items than its block can hold");
        }
        itemsLeft -= count;
        return count;
    }

    void enter() {
        if (++depth > maxDepth) {
            throw new DataException(Nesting.exceeded("the record", maxDepth), Nesting.HELP);
        }
    }

    JsonNode leave(JsonNode value) {
        depth--;
        return value;
    }
}
