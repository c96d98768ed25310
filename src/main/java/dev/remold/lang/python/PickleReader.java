package dev.remold.lang.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateFields;
import dev.remold.convert.DateNode;
import dev.remold.convert.InstantText;
import dev.remold.convert.IsoDates;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the pickles of the bridge's {@code Writer}, one after another, as JSON values. It runs nothing they name. */
final class PickleReader {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    private final ByteBuffer in;

    /** Holds nodes, and the {@link Elements} or builder of a container that may still grow. */
    private Object[] stack = new Object[32];

    private int size;
    private int[] marks = new int[8];
    private int markCount;

    private record Elements(List<JsonNode> values) {}

    PickleReader(String latin1) {
        this(latin1.getBytes(ISO_8859_1), 0);
    }

    PickleReader(byte[] pickles, int start) {
        in = ByteBuffer.wrap(pickles).position(start).order(ByteOrder.LITTLE_ENDIAN);
    }

    boolean hasNext() {
        return in.hasRemaining();
    }

    /** Passes over this character, if it is next. */
    boolean skip(char mark) {
        boolean found = in.get(in.position()) == mark;
        if (found) {
            in.get();
        }
        return found;
    }

    /** Throws a {@link DataException} for a value that JSON cannot hold. */
    JsonNode next() {
        for (byte code = in.get(); code != Opcode.STOP; code = in.get()) {
            run(code);
        }
        return node(--size);
    }

    private void run(byte code) {
        switch (code) {
            case Opcode.PROTO -> in.get();
            case Opcode.FRAME -> in.getLong();
            case Opcode.MARK -> mark();
            case Opcode.NONE -> push(NullNode.instance);
            case Opcode.NEWTRUE, Opcode.NEWFALSE -> push(BooleanNode.valueOf(code == Opcode.NEWTRUE));
            case Opcode.BININT -> push(new LongNode(in.getInt()));
            case Opcode.BININT1 -> push(new LongNode(in.get() & 0xff));
            case Opcode.BININT2 -> push(new LongNode(in.getChar()));
            case Opcode.LONG1 -> push(integer(in.get() & 0xff));
            case Opcode.LONG4 -> push(integer(in.getInt()));
            case Opcode.BINFLOAT -> push(new DoubleNode(Double.longBitsToDouble(Long.reverseBytes(in.getLong()))));
            case Opcode.SHORT_BINUNICODE -> push(text(in.get() & 0xff));
            case Opcode.BINUNICODE -> push(text(in.getInt()));
            case Opcode.EMPTY_LIST -> push(new Elements(new ArrayList<>()));
            case Opcode.APPEND -> append(size - 1);
            case Opcode.APPENDS -> append(marks[--markCount]);
            case Opcode.EMPTY_DICT -> push(JsonObject.builder());
            case Opcode.SETITEM -> setItems(size - 2);
            case Opcode.SETITEMS -> setItems(marks[--markCount]);
            case Opcode.EMPTY_TUPLE -> tuple(size);
            case Opcode.TUPLE1, Opcode.TUPLE2, Opcode.TUPLE3 -> tuple(size - 1 - (code - Opcode.TUPLE1));
            case Opcode.TUPLE -> tuple(marks[--markCount]);
            case Opcode.STACK_GLOBAL -> size -= 2; // It is always `tuple`, which only carries the tagged value.
            case Opcode.REDUCE -> push(untag(node(--size)));
            case Opcode.EMPTY_SET, Opcode.FROZENSET ->
                throw new DataException("Python gave a set, which JSON cannot hold", "make it a list with sorted(...)");
            default ->
                throw new DataException(
                        "Python gave bytes, which JSON cannot hold", "make them text with .decode() or .hex()");
        }
    }

    private void push(Object value) {
        if (size == stack.length) {
            stack = Arrays.copyOf(stack, size * 2);
        }
        stack[size++] = value;
    }

    private void mark() {
        if (markCount == marks.length) {
            marks = Arrays.copyOf(marks, markCount * 2);
        }
        marks[markCount++] = size;
    }

    private JsonNode node(int index) {
        Object value = stack[index];
        if (value instanceof JsonObject.Builder members) {
            return members.build();
        }
        return value instanceof Elements elements ? JsonArray.copyOf(elements.values()) : (JsonNode) value;
    }

    private void append(int from) {
        for (int i = from; i < size; i++) {
            ((Elements) stack[from - 1]).values().add(node(i));
        }
        size = from;
    }

    private void setItems(int from) {
        for (int i = from; i < size; i += 2) {
            if (!(stack[i] instanceof JsonNode key) || !key.isTextual()) {
                throw new DataException(
                        "expected a string as the key of a dict, found " + Json.describe(node(i)),
                        "make it one with str(...)");
            }
            ((JsonObject.Builder) stack[from - 1]).put(key.textValue(), node(i + 1));
        }
        size = from;
    }

    private void tuple(int from) {
        JsonNode[] values = new JsonNode[size - from];
        for (int i = 0; i < values.length; i++) {
            values[i] = node(from + i);
        }
        size = from;
        push(JsonArray.wrap(values));
    }

    private JsonNode integer(int length) {
        byte[] bigEndian = new byte[length];
        for (int i = length - 1; i >= 0; i--) {
            bigEndian[i] = in.get();
        }
        return Numbers.of(length == 0 ? BigInteger.ZERO : new BigInteger(bigEndian));
    }

    private JsonNode text(int length) {
        int start = in.position();
        in.position(start + length);
        String text = new String(in.array(), start, length, UTF_8);
        try {
            if (text.indexOf('\uFFFD') >= 0) {
                UTF_8.newDecoder().decode(in.slice(start, length));
            }
        } catch (CharacterCodingException e) {
            throw new DataException("Python gave a string with half of a surrogate pair, which UTF-8 cannot express");
        }
        return new TextNode(text);
    }

    private static JsonNode untag(JsonNode tagged) {
        JsonNode value = tagged.path(1);
        String text = value.asText();
        return switch (tagged.path(0).asText()) {
            case "number" -> decimal(text);
            case "instant" -> new InstantText(text);
            case "datetime" -> DateNode.of(fields(text));
            case "date" -> DateNode.dateOf(fields(text));
            case "time" -> {
                DateFields time = fields("1970-01-01T" + text);
                yield time.hasOffset() ? value : DateNode.timeOf(time);
            }
            default -> value;
        };
    }

    private static JsonNode decimal(String text) {
        if (!NUMBER.matcher(text).matches()) {
            throw new DataException("JSON has no number " + text, "replace it with None or a string");
        }
        return NumberLiteral.of(text);
    }

    private static DateFields fields(String iso) {
        DateFields fields = IsoDates.read(iso);
        if (fields == null) {
            throw new DataException("Python gave the date " + iso + ", which is not ISO 8601", "make it a string");
        }
        return fields;
    }
}
