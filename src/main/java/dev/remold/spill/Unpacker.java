package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateFields;
import dev.remold.convert.DateNode;
import dev.remold.convert.InstantText;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.JsonScanner;
import dev.remold.lang.jq.Jq;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads what a {@link Packer} wrote. Not thread-safe. */
final class Unpacker {
    private final JsonScanner scanner;
    private byte[] bytes = new byte[0];
    private int at;

    /** @param recycled whether it will be reset, or its bytes overwritten, while its nodes are still held */
    Unpacker(boolean recycled) {
        scanner = new JsonScanner(Integer.MAX_VALUE, recycled);
    }

    /** Turns to the values from {@code start} on, which are followed by a scanner's padding. */
    Unpacker reset(byte[] padded, int start) {
        scanner.reset(padded);
        bytes = padded;
        at = start;
        return this;
    }

    /** The next values, which were written with this demand. */
    JsonNode[] read(int count, Demand demand) {
        JsonNode[] values = new JsonNode[count];
        for (int i = 0; i < count; i++) {
            values[i] = read(demand);
        }
        return values;
    }

    JsonNode read(Demand demand) {
        int tag = bytes[at];
        if (tag > ' ') {
            int handle = scanner.scan(at, 0);
            at = scanner.end(handle) + 1;
            return scanner.node(handle);
        }
        at++;
        return tag == Packer.PRUNED ? pruned(demand) : tagged(tag);
    }

    private JsonNode pruned(Demand demand) {
        String[] names = demand.names();
        JsonNode[] values = new JsonNode[names.length];
        int size = 0;
        for (int i = 0; i < values.length; i++) {
            if (bytes[at] == Packer.ABSENT) {
                at++;
                names = size == i ? names.clone() : names;
            } else {
                if (size < i) {
                    names[size] = names[i];
                }
                values[size++] = read(demand.member(i));
            }
        }
        return size == values.length
                ? JsonObject.wrap(names, values)
                : JsonObject.wrap(Arrays.copyOf(names, size), Arrays.copyOf(values, size));
    }

    @SuppressWarnings("EnumOrdinal") // Written by this version.
    private JsonNode tagged(int tag) {
        return switch (tag) {
            case Packer.OBJECT -> object();
            case Packer.ARRAY -> JsonArray.wrap(read(nextInt(), Demand.ALL));
            case Packer.DOUBLE -> new DoubleNode(nextDouble());
            case Packer.FLOAT -> new FloatNode((float) nextDouble());
            case Packer.DECIMAL -> new DecimalNode(new BigDecimal(nextText()));
            case Packer.INSTANT -> new InstantText(nextText());
            case Packer.DATE ->
                new DateNode(
                        new DateFields(
                                nextInt(), nextInt(), nextInt(), nextInt(), nextInt(), nextInt(), nextInt(), nextInt()),
                        DateNode.Kind.values()[bytes[at++]]);
            default -> {
                int length = nextInt() * Character.BYTES;
                at += length;
                yield TextNode.valueOf(ByteBuffer.wrap(bytes, at - length, length)
                        .asCharBuffer()
                        .toString());
            }
        };
    }

    private JsonNode object() {
        String[] names = new String[nextInt()];
        JsonNode[] values = new JsonNode[names.length];
        for (int i = 0; i < names.length; i++) {
            names[i] = nextText();
            values[i] = read(Demand.ALL);
        }
        return JsonObject.wrap(names, values);
    }

    private String nextText() {
        return read(Demand.ALL).textValue();
    }

    private int nextInt() {
        at += Integer.BYTES;
        return Bytes.intAt(bytes, at - Integer.BYTES);
    }

    private double nextDouble() {
        at += Long.BYTES;
        double value = Double.longBitsToDouble(Bytes.longAt(bytes, at - Long.BYTES));
        if (!Double.isFinite(value)) {
            Jq.expectNonFinite();
        }
        return value;
    }
}
