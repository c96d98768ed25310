package dev.remold.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An RFC 6901 JSON Pointer that replaces the value it leads to. */
public final class Pointer {
    private final String text;
    private final String[] names;

    /** Each step as an array index, or -1 where it is not one. */
    private final int[] indexes;

    private Pointer(String text, String[] names) {
        this.text = text;
        this.names = names;
        this.indexes = new int[names.length];
        for (int i = 0; i < names.length; i++) {
            indexes[i] = index(names[i]);
        }
    }

    /** Reads a pointer, or throws a {@link RuleException}. */
    public static Pointer parse(String text) {
        if (text.isEmpty()) {
            return new Pointer(text, new String[0]);
        }
        if (text.charAt(0) != '/') {
            throw new RuleException(Diagnostic.of("a pointer starts with \"/\"")
                    .withExcerpt(text, 0, 1)
                    .withHelp("write \"/" + text + "\", with a \"/\" before each key"));
        }
        for (int at = text.indexOf('~'); at >= 0; at = text.indexOf('~', at + 1)) {
            if (!text.startsWith("~0", at) && !text.startsWith("~1", at)) {
                throw new RuleException(Diagnostic.of("in a pointer, \"~\" is followed by 0 or 1")
                        .withExcerpt(text, at, at + 1)
                        .withHelp("write ~0 for a \"~\" in a key, and ~1 for a \"/\""));
            }
        }
        String[] names = text.substring(1).split("/", -1);
        for (int i = 0; i < names.length; i++) {
            names[i] = Members.name(unescape(names[i]));
        }
        return new Pointer(text, names);
    }

    /** The text of the pointer that takes these keys. */
    public static String textOf(List<String> keys) {
        StringBuilder text = new StringBuilder();
        for (String key : keys) {
            text.append('/').append(escape(key));
        }
        return text.toString();
    }

    /** A step as an array index, or -1 when it is not one. */
    public static int index(String name) {
        boolean possible = !name.isEmpty() && name.charAt(0) <= '9';
        return possible ? JsonPointer.compile("/" + escape(name)).getMatchingIndex() : -1;
    }

    /** The steps, unescaped. */
    public List<String> names() {
        return List.of(names);
    }

    /** A key as one step of a pointer. */
    public static String escape(String name) {
        return name.replace("~", "~0").replace("/", "~1");
    }

    /** The key that one step of a pointer stands for. */
    public static String unescape(String step) {
        return step.replace("~1", "/").replace("~0", "~");
    }

    /** A copy of {@code root} with the value at this pointer changed, or null when the pointer leads nowhere. */
    public <C> @Nullable JsonNode update(JsonNode root, C context, BiFunction<JsonNode, C, JsonNode> change) {
        return update(root, 0, context, change);
    }

    private <C> @Nullable JsonNode update(
            JsonNode node, int step, C context, BiFunction<JsonNode, C, JsonNode> change) {
        if (step == names.length) {
            return change.apply(node, context);
        }
        JsonNode member = node.get(names[step]);
        if (member != null) {
            JsonNode changed = step + 1 == names.length
                    ? change.apply(member, context)
                    : update(member, step + 1, context, change);
            return changed == null ? null : Members.with(node, names[step], changed);
        }
        JsonNode element = node.get(indexes[step]);
        JsonNode changed = element == null ? null : update(element, step + 1, context, change);
        return changed == null ? null : JsonArray.of(node).with(indexes[step], changed);
    }

    @Override
    public String toString() {
        return text;
    }
}
