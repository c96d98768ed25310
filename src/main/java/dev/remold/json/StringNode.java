package dev.remold.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ValueNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A string that makes its text on demand. */
public abstract class StringNode extends ValueNode {
    private static final long serialVersionUID = 1;

    @Override
    public abstract String textValue();

    @Override
    public final JsonNodeType getNodeType() {
        return JsonNodeType.STRING;
    }

    @Override
    public final JsonToken asToken() {
        return JsonToken.VALUE_STRING;
    }

    @Override
    public final String asText() {
        return textValue();
    }

    @Override
    public final void serialize(JsonGenerator generator, SerializerProvider provider) throws IOException {
        generator.writeString(textValue());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof JsonNode node && textValue().equals(node.textValue());
    }

    @Override
    public final int hashCode() {
        return textValue().hashCode();
    }

    @Override
    public final String toString() {
        return Json.write(this);
    }
}
