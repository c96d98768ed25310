package dev.remold;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import org.jspecify.annotations.Nullable;

/** Maps, lists and POJOs to and from trees. */
final class JavaValues {
    private JavaValues() {}

    /** Built on first use, which takes longer than most runs. */
    private static final class Mapper {
        static final ObjectMapper INSTANCE = JsonMapper.builder()
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .addModule(new SimpleModule()
                        .addSerializer(TemporalAccessor.class, ToStringSerializer.instance)
                        .addSerializer(TemporalAmount.class, ToStringSerializer.instance))
                .build();
    }

    static JsonNode toTree(@Nullable Object value) {
        if (value == null || value instanceof JsonNode) {
            return value == null ? NullNode.instance : (JsonNode) value;
        }
        if (value instanceof String text) {
            return TextNode.valueOf(text);
        }
        try {
            return Mapper.INSTANCE.valueToTree(value);
        } catch (IllegalArgumentException | StackOverflowError e) {
            throw new DataException(
                    Diagnostic.of("a " + value.getClass().getName() + " cannot be turned into JSON: " + e.getMessage())
                            .withHelp("convert it with your own ObjectMapper, and pass the JsonNode"),
                    e);
        }
    }

    /** Like {@link #toTree}, but refuses what was most likely meant as JSON text or as a file. */
    static JsonNode toDocument(@Nullable Object value) {
        if (value instanceof CharSequence
                || value instanceof byte[]
                || value instanceof Path
                || value instanceof File
                || value instanceof InputStream) {
            throw new DataException(
                    "expected a JsonNode, map, list or POJO, found a "
                            + value.getClass().getName(),
                    "use applyToJson for JSON text, run for files and streams, and a TextNode for a string value");
        }
        return toTree(value);
    }

    static <T> T fromTree(JsonNode tree, Class<T> type) {
        try {
            return Mapper.INSTANCE.treeToValue(tree, type);
        } catch (JsonProcessingException e) {
            throw new DataException(
                    Diagnostic.of("the result is not a " + type.getName() + ": " + e.getOriginalMessage()), e);
        }
    }

    /** An object with these texts under these keys, given in turn. */
    static JsonObject texts(String... keysAndValues) {
        JsonObject.Builder object = JsonObject.builder();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.add(keysAndValues[i], TextNode.valueOf(requireNonNull(keysAndValues[i + 1], keysAndValues[i])));
        }
        return object.build();
    }
}
