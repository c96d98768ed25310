package dev.remold.spill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateFields;
import dev.remold.convert.DateNode;
import dev.remold.convert.InstantText;
import dev.remold.json.Bytes;
import dev.remold.json.Demand;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.JsonWriter;
import dev.remold.json.Trees;
import dev.remold.spi.DataException;
import java.nio.ByteBuffer;

/**
 * Writes values so that {@link Unpacker} gives back the same kinds of node: as JSON where that is enough, and with tags
 * for dates, computed floats and what holds them. Of an object it keeps only what is demanded. Not thread-safe.
 */
final class Packer {
    // Tags are below any byte that starts JSON.
    static final int ABSENT = 0;
    static final int PRUNED = 1;
    static final int OBJECT = 2;
    static final int ARRAY = 3;
    static final int TEXT = 4;
    static final int DATE = 5;
    static final int INSTANT = 6;
    static final int DOUBLE = 7;
    static final int FLOAT = 8;
    static final int DECIMAL = 9;

    private final Bytes out;
    private final JsonWriter json = new JsonWriter(Integer.MAX_VALUE);

    Packer(Bytes out) {
        this.out = out;
    }

    void write(JsonNode value, Demand demand) {
        if (!demand.prunes() || !value.isObject()) {
            write(value);
            return;
        }
        out.add(PRUNED);
        String[] names = demand.names();
        for (int i = 0; i < names.length; i++) {
            JsonNode member = value.get(names[i]);
            if (member == null) {
                out.add(ABSENT);
            } else {
                write(member, demand.member(i));
            }
        }
    }

    private void write(JsonNode value) {
        if (!Trees.survivesText(value) || !writeJson(value)) {
            writeTagged(value);
        }
    }

    /** False for half a surrogate pair, which a later rule may still repair or drop. */
    private boolean writeJson(JsonNode value) {
        json.truncate(0);
        try {
            json.write(value);
        } catch (DataException hasNoJson) {
            return false;
        }
        json.writeByte(' '); // Ends a number.
        out.add(json.buffer(), 0, json.size());
        return true;
    }

    private void writeTagged(JsonNode value) {
        switch (Json.type(value)) {
            case OBJECT -> {
                JsonObject object = JsonObject.of(value);
                out.add(OBJECT);
                out.addInt(object.size());
                for (int i = 0; i < object.size(); i++) {
                    write(TextNode.valueOf(object.name(i)));
                    write(object.value(i));
                }
            }
            case ARRAY -> {
                out.add(ARRAY);
                out.addInt(value.size());
                JsonArray.of(value).asList().forEach(this::write);
            }
            case NUMBER -> number(value);
            default -> text(value);
        }
    }

    private void number(JsonNode number) {
        if (number.isDouble() || number.isFloat()) {
            out.add(number.isDouble() ? DOUBLE : FLOAT);
            out.addLong(Double.doubleToRawLongBits(number.doubleValue()));
        } else {
            out.add(DECIMAL);
            write(TextNode.valueOf(number.decimalValue().toString()));
        }
    }

    @SuppressWarnings("EnumOrdinal") // Read back by this version only.
    private void text(JsonNode value) {
        if (value instanceof DateNode date) {
            DateFields at = date.fields;
            out.add(DATE);
            for (int part : new int[] {
                at.year(), at.month(), at.day(), at.hour(), at.minute(), at.second(), at.micro(), at.offset()
            }) {
                out.addInt(part);
            }
            out.add(date.kind.ordinal());
        } else if (value instanceof InstantText) {
            out.add(INSTANT);
            write(TextNode.valueOf(value.textValue()));
        } else {
            String text = value.textValue();
            out.add(TEXT);
            out.addInt(text.length());
            int at = out.extend(text.length() * Character.BYTES);
            ByteBuffer.wrap(out.array()).position(at).asCharBuffer().put(text);
        }
    }
}
