package dev.remold.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.remold.BucketTransformation;
import dev.remold.CollectionTransformation;
import dev.remold.Format;
import dev.remold.MokshaRule;
import dev.remold.MokshaTransformation;
import dev.remold.RunOptions;
import dev.remold.Source;
import dev.remold.Target;
import dev.remold.ValueConverter;
import dev.remold.spi.DataException;
import dev.remold.spi.RemoldException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Jazzer's entry to Remold's own parsers. Each must give a result or a clear error, and JSON must be read as Jackson reads it. */
public final class FuzzTarget {
    private static final String PARSER = System.getProperty("parser", "json");
    private static final ObjectMapper JACKSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNumberLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    /** Remold refuses all these, and Jackson only those that overflow. */
    private static final Pattern LONG_EXPONENT = Pattern.compile("[eE][+-]?\\d{10}");

    /** Jackson takes any character for a hexadecimal digit whose low byte is one. */
    private static final Pattern BAD_ESCAPE = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\\\u(?!\\p{XDigit}{4})");

    private static final JsonNode DOCUMENT = JACKSON.valueToTree(List.of(Map.of("a", List.of(1, "2"), "b", "3")));
    private static final BucketTransformation COPY =
            BucketTransformation.builder().build();
    private static final CollectionTransformation COLLECTION = COPY.asCollection();
    private static final BucketTransformation DATES = BucketTransformation.builder()
            .values(ValueConverter.create().add("", "to_datetime").add("", "to_unixtime"))
            .build();

    private FuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        MokshaTransformation none = MokshaTransformation.create();
        try {
            switch (PARSER) {
                case "json" -> compareWithJackson(input, COPY::applyToJson);
                case "records" -> compareWithJackson(bracketed(input), FuzzTarget::streamed);
                case "jq" -> none.jq(text); // Not run: a program may rightly never end.
                case "rson" -> none.rson(text).apply(DOCUMENT);
                case "dates" -> DATES.apply(JACKSON.getNodeFactory().textNode(text));
                case "columns" ->
                    none.add(MokshaRule.of("columns")
                            .with(
                                    "columns",
                                    List.of(
                                            Map.of("name", "id", "datatype", "int"),
                                            Map.of("name", "b", "datatype", "str", "transform", text))));
                default -> throw new IllegalArgumentException("no parser is named " + PARSER);
            }
        } catch (RemoldException refused) {
            if (refused.getMessage().startsWith("the rule failed with")) {
                throw refused;
            }
        }
    }

    private static byte[] bracketed(byte[] elements) {
        return ByteBuffer.allocate(elements.length + 2)
                .put((byte) '[')
                .put(elements)
                .put((byte) ']')
                .array();
    }

    /** Only streamed records are scanned by the shapes of earlier ones. */
    private static byte[] streamed(byte[] array) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        COLLECTION.run(
                Source.of(new ByteArrayInputStream(array), "in"),
                Target.of(out, "out"),
                RunOptions.defaults().from(Format.JSON).to(Format.JSON).threads(1));
        return out.toByteArray();
    }

    private static void compareWithJackson(byte[] input, UnaryOperator<byte[]> copy) throws IOException {
        JsonNode expected = strictlyRead(input);
        JsonNode actual;
        try {
            actual = JACKSON.readTree(copy.apply(input));
        } catch (DataException refused) {
            if (LONG_EXPONENT.matcher(new String(input, UTF_8)).find()) {
                return;
            }
            actual = JACKSON.missingNode();
        }
        if (!actual.toString().equals(expected.toString())) {
            throw new IllegalStateException("Remold reads " + actual + " and Jackson " + expected);
        }
    }

    /** Missing for anything that is not JSON in UTF-8 with whole characters. */
    private static JsonNode strictlyRead(byte[] input) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(input)).toString();
            try (JsonParser parser = JACKSON.createParser(text)) {
                while (parser.nextToken() != null) {
                    UTF_8.newEncoder().encode(CharBuffer.wrap(parser.getText()));
                }
            }
            return BAD_ESCAPE.matcher(text).find() ? JACKSON.missingNode() : JACKSON.readTree(text);
        } catch (IOException | NumberFormatException invalid) {
            return JACKSON.missingNode();
        }
    }
}
