package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.JsonArray;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule's {@code args}, read by position and type. Each mistake is a {@link RuleException} addressed to its place. */
final class Arguments {
    private final JsonArray values;

    Arguments(JsonNode args) {
        values = JsonArray.of(args);
    }

    int size() {
        return values.size();
    }

    /** Null where the argument is left out. */
    JsonNode any(int index) {
        return index < size() ? values.value(index) : NullNode.instance;
    }

    String text(int index) {
        if (!any(index).isTextual()) {
            throw mistake(index, "a string", any(index).isContainerNode() ? "" : "put it in quotes");
        }
        return any(index).textValue();
    }

    @Nullable
    String optionalText(int index) {
        return any(index).isNull() ? null : text(index);
    }

    /** One string, or an array of them. */
    List<String> texts(int index) {
        if (!any(index).isArray()) {
            return List.of(text(index));
        }
        List<String> texts = new ArrayList<>();
        for (JsonNode each : JsonArray.of(any(index)).asList()) {
            if (!each.isTextual()) {
                throw mistake(index, "a string or a list of strings", "");
            }
            texts.add(each.textValue());
        }
        return texts;
    }

    /** An integer or boolean. One beyond the range of {@code int} is cut to it, since no text is that long. */
    int integer(int index, int absent) {
        JsonNode value = any(index);
        if (value.isNull()) {
            return absent;
        }
        if (!value.isIntegralNumber() && !value.isBoolean()) {
            throw mistake(index, "an integer", "");
        }
        return value.isBoolean() ? value.asInt() : (int) value.doubleValue();
    }

    RuleException mistake(int index, String expected, String help) {
        return new RuleException(
                Mismatch.of(expected, any(index), help).diagnostic().under("args", index));
    }
}
