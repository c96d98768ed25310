package dev.remold.lang.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.DateNode;
import dev.remold.convert.InstantText;
import dev.remold.json.Bytes;
import dev.remold.json.Doubles;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import java.util.HashMap;
import java.util.Map;

/** Writes one pickle, which is a tuple of all that is added. */
final class PickleWriter {
    private final boolean withDates;
    private final Map<String, Integer> names = new HashMap<>();
    private final Map<String, Integer> globals = new HashMap<>();
    private final Bytes bytes = new Bytes();

    /** Dates become Python's own when {@code withDates}, and else ISO text. */
    PickleWriter(boolean withDates) {
        this.withDates = withDates;
        code(Opcode.PROTO).code((byte) 4).code(Opcode.MARK);
    }

    /** A request for a function of the bridge. Its arguments follow. */
    static PickleWriter request(String operation) {
        return new PickleWriter(false).text(operation);
    }

    /** The pickle as Latin-1 text. */
    String finish() {
        code(Opcode.TUPLE).code(Opcode.STOP);
        return new String(bytes.array(), 0, bytes.size(), ISO_8859_1);
    }

    PickleWriter value(JsonNode node) {
        return switch (Json.type(node)) {
            case OBJECT -> object(JsonObject.of(node));
            case ARRAY -> array(JsonArray.of(node));
            case STRING -> string(node);
            case NUMBER -> number(node);
            case BOOLEAN -> code(node.booleanValue() ? Opcode.NEWTRUE : Opcode.NEWFALSE);
            default -> code(Opcode.NONE);
        };
    }

    private PickleWriter object(JsonObject object) {
        startDict();
        for (int i = 0; i < object.size(); i++) {
            name(object.name(i)).value(object.value(i));
        }
        return endDict();
    }

    PickleWriter startDict() {
        return code(Opcode.EMPTY_DICT).code(Opcode.MARK);
    }

    PickleWriter endDict() {
        return code(Opcode.SETITEMS);
    }

    private PickleWriter array(JsonArray array) {
        code(Opcode.EMPTY_LIST).code(Opcode.MARK);
        for (int i = 0; i < array.size(); i++) {
            value(array.value(i));
        }
        return code(Opcode.APPENDS);
    }

    private PickleWriter string(JsonNode string) {
        if (string instanceof DateNode date) {
            return date(date);
        }
        return string instanceof InstantText ? kept("Str", "instant", string.textValue()) : text(string.textValue());
    }

    private PickleWriter date(DateNode date) {
        String kind =
                switch (date.kind) {
                    case DATE_TIME -> "datetime";
                    case DATE -> "date";
                    case TIME -> "time";
                };
        return withDates
                ? startCall("moment").name(kind).text(date.textValue()).endCall()
                : kept("Str", kind, date.textValue());
    }

    /** A value of one of the bridge's {@code Kept} classes, which comes back as this kind and text. */
    private PickleWriter kept(String holder, String kind, String text) {
        return startCall("kept").global(holder).name(kind).text(text).endCall();
    }

    private PickleWriter number(JsonNode number) {
        if (Numbers.isLong(number) && number.canConvertToInt()) {
            boolean isMinusZero = number instanceof NumberLiteral && number.intValue() == 0;
            return isMinusZero ? kept("Int", "number", number.asText()) : integer(number.intValue());
        }
        if (number.isIntegralNumber()) {
            byte[] bigEndian = number.bigIntegerValue().toByteArray();
            code(Opcode.LONG4).int32(bigEndian.length);
            for (int i = bigEndian.length - 1; i >= 0; i--) {
                code(bigEndian[i]);
            }
            return this;
        }
        double value = Numbers.toDouble(number);
        if (!number.isDouble() && !number.isFloat()) {
            String text = number instanceof NumberLiteral ? number.asText() : Json.write(number);
            if (!Double.isFinite(value) || !text.equals(Doubles.toJson(value))) {
                return kept(Numbers.fitsDouble(number) ? "Float" : "LongFloat", "number", text);
            }
        }
        code(Opcode.BINFLOAT).bytes.addLong(Double.doubleToLongBits(value));
        return this;
    }

    PickleWriter integer(int value) {
        return code(Opcode.BININT).int32(value);
    }

    /** Not by {@link String#getBytes}, which would turn half a surrogate pair into a question mark. */
    PickleWriter text(String text) {
        int start = code(Opcode.BINUNICODE).bytes.extend(Integer.BYTES) + Integer.BYTES;
        for (int at = 0; at < text.length(); ) {
            int next = text.codePointAt(at);
            bytes.addCodePoint(next);
            at += Character.charCount(next);
        }
        bytes.setInt(start - Integer.BYTES, Integer.reverseBytes(bytes.size() - start));
        return this;
    }

    /** A text that is likely to recur, and that Python then decodes and hashes once. */
    PickleWriter name(String name) {
        return recall(names, name) ? this : text(name).remember(names, name);
    }

    /** Starts the value that a function of the bridge makes of the values up to {@link #endCall}. */
    PickleWriter startCall(String function) {
        return global(function).code(Opcode.MARK);
    }

    private PickleWriter global(String name) {
        return recall(globals, name)
                ? this
                : text("remold").text(name).code(Opcode.STACK_GLOBAL).remember(globals, name);
    }

    /** Makes a tuple of the last three values. */
    void triple() {
        code(Opcode.TUPLE3);
    }

    PickleWriter endCall() {
        return code(Opcode.TUPLE).code(Opcode.REDUCE);
    }

    private boolean recall(Map<String, Integer> memo, String key) {
        Integer index = memo.get(key);
        if (index != null) {
            code(Opcode.LONG_BINGET).int32(index);
        }
        return index != null;
    }

    private PickleWriter remember(Map<String, Integer> memo, String key) {
        memo.put(key, names.size() + globals.size());
        return code(Opcode.MEMOIZE);
    }

    private PickleWriter int32(int value) {
        bytes.addInt(Integer.reverseBytes(value));
        return this;
    }

    private PickleWriter code(byte code) {
        bytes.add(code);
        return this;
    }
}
