package dev.remold.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.spi.DataException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScannerTest {
    private static final ObjectMapper JACKSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    @Property(seed = "1", tries = 3000)
    void readsAndWritesWhatJacksonDoes(@ForAll Random random, @ForAll boolean spaced) throws IOException {
        String text = new RandomJson(random, spaced).value(4);
        String expected = JACKSON.readTree(text).toString();
        JsonNode scanned = Json.parse(text);

        assertThat(JACKSON.readTree(Json.write(scanned)).toString()).isEqualTo(expected);
        assertThat(JACKSON.readTree(Json.writePretty(scanned)).toString()).isEqualTo(expected);
        assertThat(Json.write(scanned)).isEqualTo(Json.write(rebuilt(scanned)));
        assertThat(Ordering.equal(Trees.plain(scanned), JACKSON.readTree(text))).isTrue();
        assertThat(Ordering.hash(scanned)).isEqualTo(Ordering.hash(JACKSON.readTree(text)));
    }

    /** The same value with every container and string decoded, so that nothing is copied raw. */
    private static JsonNode rebuilt(JsonNode node) {
        if (node.isContainerNode()) {
            JsonNode[] values = node.valueStream().map(ScannerTest::rebuilt).toArray(JsonNode[]::new);
            return node.isArray() ? JsonArray.wrap(values) : JsonObject.of(node).withValues(values);
        }
        return node.isTextual() ? TextNode.valueOf(node.textValue()) : node;
    }

    @Property(seed = "2", tries = 20_000)
    void refusesExactlyTheDamagedTextsThatJacksonRefuses(@ForAll Random random) {
        byte[] bytes = new RandomJson(random, true).object(3).getBytes(UTF_8);
        byte[] damage = "{}[],:\"\\ 0-.eu\n\u0000\u0080\u00c0\u00e0\u00ed\u00f4\u00ff".getBytes(ISO_8859_1);
        bytes[random.nextInt(bytes.length)] = damage[random.nextInt(damage.length)];

        assertThat(faultIn(bytes) < 0).as(new String(bytes, UTF_8)).isEqualTo(isStrictJson(bytes));
    }

    private static boolean isStrictJson(byte[] bytes) {
        try (JsonParser parser = JACKSON.createParser(
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())) {
            while (parser.nextToken() != null) {
                UTF_8.newEncoder().encode(java.nio.CharBuffer.wrap(parser.getText()));
            }
            return !JACKSON.readTree(new String(bytes, UTF_8)).isMissingNode();
        } catch (IOException | NumberFormatException e) {
            return false;
        }
    }

    @Property(seed = "3", tries = 300)
    void anyPrefixFailsExactlyAtItsEnd(@ForAll Random random) {
        byte[] bytes = new RandomJson(random, true).object(3).getBytes(UTF_8);
        for (int length = 0; length < bytes.length; length++) {
            assertThat(faultIn(Arrays.copyOf(bytes, length))).isEqualTo(length);
        }
    }

    private static int faultIn(byte[] bytes) {
        JsonScanner scanner = new JsonScanner(1000, false);
        scanner.reset(Arrays.copyOf(bytes, bytes.length + JsonScanner.PADDING));
        try {
            int end = scanner.skipSpace(scanner.end(scanner.scan(scanner.skipSpace(0), 0)));
            return end == bytes.length ? -1 : end;
        } catch (SyntaxFault fault) {
            return fault.position();
        }
    }

    @Property(seed = "4", tries = 500)
    void detachedValuesSurviveTheirBufferAndScanner(@ForAll Random random) {
        byte[] text = new RandomJson(random, true).object(3).getBytes(UTF_8);
        byte[] buffer = Arrays.copyOf(text, text.length + 64);
        JsonScanner scanner = new JsonScanner(1000, true);
        scanner.reset(buffer);
        JsonNode record = scanner.node(scanner.scan(0, 0));
        JsonNode changed = JsonObject.of(record).with("whole", record);
        String expected = Json.write(changed);

        JsonNode detached = Trees.detach(changed);
        Arrays.fill(buffer, (byte) 0);
        System.arraycopy("[[1],{\"z\":2}]".getBytes(UTF_8), 0, buffer, 0, 13);
        scanner.reset(buffer);
        scanner.scan(0, 0);

        assertThat(Json.write(detached)).isEqualTo(expected);
    }

    @Test
    void repeatedKeyKeepsItsFirstPositionAndLastValueInAnySpelling() {
        JsonNode object = Json.parse("{\"a\":1,\"b\":{\"a\":0},\"\\u0061\":3}");
        assertThat(Json.write(object)).isEqualTo("{\"a\":3,\"b\":{\"a\":0}}");
        assertThat(object.get("a").intValue()).isEqualTo(3);
        assertThat(object.size()).isEqualTo(2);
    }

    @Test
    void numbersKeepTheirText() {
        String numbers = "[-0,2.0,1.50,1E5,1e400,0.12345678901234567890123,123456789012345678901234567890]";
        assertThat(Json.write(rebuilt(Json.parse(numbers)))).isEqualTo(numbers);
    }

    @Test
    void nestingIsLimitedToAThousandLevels() {
        assertThat(Json.write(Json.parse("[".repeat(1000) + "]".repeat(1000)))).hasSize(2000);
        assertThatThrownBy(() -> Json.parse("[".repeat(1001) + "]".repeat(1001)))
                .hasMessageContaining("1000 levels");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [1,]          | trailing comma
            [NaN]         | no NaN
            ['a']         | double quotes
            [007]         | leading zero
            ["\\ud800"]   | surrogate
            ["\\u000\u0463"] | hexadecimal
            ["C:\\dir"]   | backslash
            [1] // note   | no comments
            {"a": [1      | cut off
            [1e9999999999] | exponent
            """)
    void namesTheLikelyCause(String text, String cause) {
        assertThatThrownBy(() -> Json.parse(text))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(cause);
    }
}
