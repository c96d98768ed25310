package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Numbers;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks one value against the JSON Schema keywords {@code type}, {@code enum}, {@code minLength} and {@code minimum}. */
final class ValueCheck {
    private ValueCheck() {}

    static @Nullable Diagnostic mistake(JsonNode value, JsonNode schema) {
        List<String> types = texts(schema.path("type"));
        if (!types.isEmpty()
                && !types.contains(Json.typeName(value))
                && !(value.isIntegralNumber() && types.contains("integer"))) {
            String expected = types.stream().map(ValueCheck::inWords).collect(Collectors.joining(" or "));
            Diagnostic mistake = Diagnostic.of("expected " + expected + ", found " + Json.describe(value));
            return types.contains("string") && value.isContainerNode()
                    ? mistake.withHelp("put text that starts with [ or {, or holds \": \", in quotes")
                    : mistake;
        }
        List<String> choices = texts(schema.path("enum"));
        if (!choices.isEmpty() && !choices.contains(value.asText())) {
            return Diagnostic.of("expected one of " + String.join(", ", choices) + ", found " + Json.describe(value))
                    .suggesting(value.asText(), choices);
        }
        if (value.isTextual()
                && value.textValue().length() < schema.path("minLength").asInt()) {
            return Diagnostic.of(
                    value.textValue().isEmpty()
                            ? "this must not be empty"
                            : "expected at least " + schema.path("minLength") + " characters");
        }
        if (value.isNumber() && schema.has("minimum") && Numbers.compare(value, schema.path("minimum")) < 0) {
            return Diagnostic.of("expected at least " + schema.path("minimum") + ", found " + Json.describe(value));
        }
        return null;
    }

    static List<String> texts(JsonNode oneOrMany) {
        List<String> texts = new ArrayList<>();
        for (JsonNode each : oneOrMany.isTextual()
                ? new JsonNode[] {oneOrMany}
                : JsonArray.of(oneOrMany).toArray()) {
            texts.add(each.asText());
        }
        return texts;
    }

    private static String inWords(String type) {
        return switch (type) {
            case "object" -> "a mapping";
            case "array" -> "a list";
            case "boolean" -> "true or false, without quotes";
            case "integer" -> "a whole number";
            case "string" -> "text";
            default -> "a " + type;
        };
    }
}
