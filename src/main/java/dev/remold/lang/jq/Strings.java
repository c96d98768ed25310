package dev.remold.lang.jq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import java.util.ArrayList;
import java.util.List;

/** The builtins on strings, apart from regular expressions and formats. */
final class Strings {
    private static final int REPLACEMENT = 0xFFFD;

    private Strings() {}

    static boolean startsWith(JsonNode text, JsonNode prefix) {
        String complaint = "startswith() requires string inputs";
        return Values.text(text, complaint).startsWith(Values.text(prefix, complaint));
    }

    static boolean endsWith(JsonNode text, JsonNode suffix) {
        String complaint = "endswith() requires string inputs";
        return Values.text(text, complaint).endsWith(Values.text(suffix, complaint));
    }

    static JsonNode withoutPrefix(JsonNode text, JsonNode prefix) {
        return startsWith(text, prefix)
                ? TextNode.valueOf(text.textValue().substring(prefix.textValue().length()))
                : text;
    }

    static JsonNode withoutSuffix(JsonNode text, JsonNode suffix) {
        return endsWith(text, suffix)
                ? TextNode.valueOf(text.textValue()
                        .substring(
                                0,
                                text.textValue().length() - suffix.textValue().length()))
                : text;
    }

    static JsonNode trim(JsonNode value, boolean left, boolean right) {
        String text = Values.text(value, "trim input must be a string");
        int start = 0;
        int end = text.length();
        while (left && start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (right && start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return TextNode.valueOf(text.substring(start, end));
    }

    /** Unicode's White_Space property. */
    private static boolean isSpace(char c) {
        return (c >= '\t' && c <= '\r') || c == 0x85 || Character.isSpaceChar(c);
    }

    /** Changes the case of the 26 letters from {@code first} on. */
    static JsonNode flipCase(JsonNode value, char first) {
        char[] text = Values.text(value, "explode input must be a string").toCharArray();
        for (int i = 0; i < text.length; i++) {
            if (text[i] >= first && text[i] < first + 26) {
                text[i] = (char) (text[i] ^ 0x20);
            }
        }
        return TextNode.valueOf(new String(text));
    }

    static JsonNode utf8Length(JsonNode value) {
        if (!value.isTextual()) {
            throw JqError.about(value, "only strings have UTF-8 byte length");
        }
        return new LongNode(value.textValue().getBytes(UTF_8).length);
    }

    static JsonNode explode(JsonNode value) {
        return JsonArray.wrap(Values.text(value, "explode input must be a string")
                .codePoints()
                .mapToObj(LongNode::new)
                .toArray(JsonNode[]::new));
    }

    static JsonNode implode(JsonNode codes) {
        if (!codes.isArray()) {
            throw new JqError("implode input must be an array");
        }
        StringBuilder text = new StringBuilder();
        for (JsonNode code : codes) {
            if (!code.isNumber() || Results.isNan(code)) {
                throw JqError.about(code, "can't be imploded, unicode codepoint needs to be numeric");
            }
            int point = (int) code.doubleValue();
            boolean valid = Character.isValidCodePoint(point) && Character.getType(point) != Character.SURROGATE;
            text.appendCodePoint(valid ? point : REPLACEMENT);
        }
        return TextNode.valueOf(text.toString());
    }

    static JsonNode split(JsonNode value, JsonNode by) {
        String complaint = "split input and separator must be strings";
        String text = Values.text(value, complaint);
        String separator = Values.text(by, complaint);
        List<JsonNode> parts = new ArrayList<>();
        for (int start = 0, end = 0; end < text.length(); start = end + separator.length()) {
            end = separator.isEmpty() ? text.offsetByCodePoints(start, 1) : text.indexOf(separator, start);
            end = end < 0 ? text.length() : end;
            parts.add(TextNode.valueOf(text.substring(start, end)));
        }
        return JsonArray.copyOf(parts);
    }

    static JsonNode join(JsonNode value, JsonNode separator) {
        JsonArray items = Values.children(value);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < items.size(); i++) {
            JsonNode item = items.value(i);
            append(text, i == 0 ? NullNode.instance : separator);
            append(text, item.isNumber() || item.isBoolean() ? TextNode.valueOf(Texts.toText(item)) : item);
        }
        return TextNode.valueOf(text.toString());
    }

    private static void append(StringBuilder text, JsonNode part) {
        if (part.isTextual()) {
            text.append(part.textValue());
        } else if (!part.isNull()) {
            throw JqError.about(TextNode.valueOf(text.toString()), part, "cannot be added");
        }
    }

    /** Where a part starts, in code points. Occurrences may overlap. */
    static JsonNode indices(JsonNode value, JsonNode wanted) {
        if (!value.isTextual() || !wanted.isTextual()) {
            throw value.isTextual()
                    ? JqError.about(wanted, "is not a string")
                    : JqError.about(value, "cannot be searched, as it is not a string");
        }
        String text = value.textValue();
        String part = wanted.textValue();
        List<JsonNode> starts = new ArrayList<>();
        int counted = 0;
        long position = 0;
        for (int at = part.isEmpty() ? -1 : text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
            position += text.codePointCount(counted, at);
            counted = at;
            starts.add(new LongNode(position));
        }
        return JsonArray.copyOf(starts);
    }
}
