package dev.remold.convert;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlNode.Mapping;
import dev.remold.convert.YamlNode.Member;
import dev.remold.convert.YamlNode.Scalar;
import dev.remold.convert.YamlNode.Sequence;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON with positions. YAML 1.1 would refuse its tabs and take {@code 1e3} for text. */
final class JsonComposer {
    private JsonComposer() {}

    /** The document, or null when the text is not JSON. */
    static @Nullable YamlNode document(String text) {
        try {
            Json.parse(text);
        } catch (DataException notJson) {
            return null;
        }
        StreamReadConstraints unlimited = StreamReadConstraints.builder()
                .maxNumberLength(text.length())
                .maxNameLength(text.length())
                .maxStringLength(text.length())
                .build();
        try (JsonParser parser =
                JsonFactory.builder().streamReadConstraints(unlimited).build().createParser(text.toCharArray())) {
            parser.nextToken();
            return node(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static YamlNode node(JsonParser parser) throws IOException {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<YamlNode> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(node(parser));
            }
            return new Sequence(items, start, start + 1);
        }
        if (token == JsonToken.START_OBJECT) {
            Map<String, Member> members = new LinkedHashMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                Scalar key = (Scalar) node(parser);
                parser.nextToken();
                YamlComposer.addOnce(members, new Member(key, node(parser)));
            }
            return new Mapping(List.copyOf(members.values()), start, start + 1);
        }
        String text = parser.getText();
        return token == JsonToken.VALUE_STRING || token == JsonToken.FIELD_NAME
                ? new Scalar(text, TextNode.valueOf(text), start, start + text.length() + 2)
                : new Scalar(text, Json.parse(text), start, start + text.length());
    }
}
