package dev.remold.lang.jq;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** {@code @text}, {@code @csv} and the other formats. */
final class Formats {
    private Formats() {}

    static UnaryOperator<JsonNode> named(String name) {
        Function<JsonNode, String> format =
                switch (name) {
                    case "text" -> Texts::toText;
                    case "json" -> Texts::toJson;
                    case "html" ->
                        value -> escape(Texts.toText(value), "&<>'\"", "&amp;", "&lt;", "&gt;", "&apos;", "&quot;");
                    case "uri" -> value -> encodeUri(Texts.toText(value));
                    case "urid" -> value -> decodeUri(Texts.toText(value));
                    case "csv", "tsv" -> value -> row(value, name);
                    case "sh" -> Formats::shellWords;
                    case "base64" ->
                        value -> Base64.getEncoder()
                                .encodeToString(Texts.toText(value).getBytes(UTF_8));
                    case "base64d" -> value -> decodeBase64(Texts.toText(value));
                    default -> throw new JqError(name + " is not a valid format");
                };
        return value -> TextNode.valueOf(format.apply(value));
    }

    /** {@code format(name)} */
    static JsonNode apply(JsonNode value, JsonNode name) {
        if (!name.isTextual()) {
            throw JqError.about(name, "is not a valid format");
        }
        return named(name.textValue()).apply(value);
    }

    private static String escape(String text, String special, String... replacements) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int index = special.indexOf(c);
            if (index >= 0 || c == 0) {
                escaped.append(c == 0 ? "\\0" : replacements[index]);
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    private static String row(JsonNode cells, String format) {
        if (!cells.isArray()) {
            throw JqError.about(cells, "cannot be " + format + "-formatted, only array");
        }
        boolean csv = format.equals("csv");
        StringJoiner row = new StringJoiner(csv ? "," : "\t");
        for (JsonNode cell : cells) {
            if (cell.isContainerNode()) {
                throw JqError.about(cell, "is not valid in a csv row");
            }
            if (!cell.isTextual()) {
                row.add(cell.isNull() || Results.isNan(cell) ? "" : Texts.toText(cell));
            } else if (csv) {
                row.add('"' + escape(cell.textValue(), "\"", "\"\"") + '"');
            } else {
                row.add(escape(cell.textValue(), "\t\r\n\\", "\\t", "\\r", "\\n", "\\\\"));
            }
        }
        return row.toString();
    }

    private static String shellWords(JsonNode value) {
        StringJoiner words = new StringJoiner(" ");
        for (JsonNode word : value.isArray() ? value : JsonArray.wrap(value)) {
            if (word.isContainerNode()) {
                throw JqError.about(word, "can not be escaped for shell");
            }
            words.add(word.isTextual() ? "'" + escape(word.textValue(), "'", "'\\''") + "'" : Texts.toText(word));
        }
        return words.toString();
    }

    private static String encodeUri(String text) {
        StringBuilder encoded = new StringBuilder();
        for (byte b : text.getBytes(UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "-_.~".indexOf(b) >= 0)) {
                encoded.append((char) b);
            } else {
                encoded.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return encoded.toString();
    }

    private static String decodeUri(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        ByteBuffer decoded = ByteBuffer.allocate(bytes.length);
        try {
            for (int i = 0; i < bytes.length; i += bytes[i] == '%' ? 3 : 1) {
                decoded.put(
                        bytes[i] == '%'
                                ? (byte) HexFormat.fromHexDigits(new String(bytes, i + 1, 2, ISO_8859_1))
                                : bytes[i]);
            }
            return UTF_8.newDecoder().decode(decoded.flip()).toString();
        } catch (CharacterCodingException | NumberFormatException | IndexOutOfBoundsException e) {
            throw JqError.about(TextNode.valueOf(text), "is not a valid uri encoding");
        }
    }

    private static String decodeBase64(String text) {
        String data = text.substring(0, (text + "=").indexOf('='));
        try {
            return new String(Base64.getDecoder().decode(data), UTF_8);
        } catch (IllegalArgumentException e) {
            boolean onlyTooLong = data.matches("[A-Za-z0-9+/]*");
            throw JqError.about(
                    TextNode.valueOf(text), onlyTooLong ? "trailing base64 byte found" : "is not valid base64 data");
        }
    }
}
