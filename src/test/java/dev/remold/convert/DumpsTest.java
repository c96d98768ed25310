package dev.remold.convert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DumpsTest {
    @Test
    void jsonIsAsciiWithSpaces() {
        assertThat(JsonDump.of(Json.parse("{\"é\":[\"😀\\u007f\\u0001\\n\\\"/\",1e-5,{},[]],\"b\":2.0}")))
                .isEqualTo("{\"\\u00e9\": [\"\\ud83d\\ude00\\u007f\\u0001\\n\\\"/\", 1e-05, {}, []], \"b\": 2.0}");
    }

    @Test
    void yamlIsSortedAndQuotedAsPyYamlDoes() {
        JsonNode value = Json.parse("""
                {"z": [1e-5, 1e22, {"k": []}], "yes": "2021-01-02", "a": "é\\\\xe9", "b": "1e3", "c": "x\\ny", "d": {}, "e": "\\\\xe9"}""");
        assertThat(YamlDump.of(value)).isEqualTo("""
                a: "\\xE9\\\\xe9"
                b: 1e3
                c: 'x

                  y'
                d: {}
                e: \\xe9
                'yes': '2021-01-02'
                z:
                - 1.0e-05
                - 1.0e+22
                - k: []
                """);
    }

    @Test
    void onlyABareScalarIsFollowedByAnEndMarker() {
        assertThat(YamlDump.of(NullNode.instance)).isEqualTo("null\n...\n");
        assertThat(YamlDump.of(new TextNode("word"))).isEqualTo("word\n...\n");
        assertThat(YamlDump.of(new TextNode("1"))).isEqualTo("'1'\n");
        assertThat(YamlDump.of(new TextNode(""))).isEqualTo("''\n");
        assertThat(YamlDump.of(JsonArray.empty())).isEqualTo("[]\n");
    }

    @Test
    void longLinesAreFolded() {
        assertThat(YamlDump.of(JsonArray.wrap(new TextNode("word ".repeat(17) + "end"))))
                .isEqualTo("- " + "word ".repeat(15) + "word\n  word end\n");
    }

    @Test
    void whatIsDumpedLoadsAsTheSameValue() {
        List<String> pieces = List.of(
                "a", " ", "\n", ": ", "#", "- ", "é", "😀", "\"", "'", "\\", "no", "1", ".5", "~", "---", "<<", "\0");
        Random random = new Random(2);
        for (int i = 0; i < 1000; i++) {
            StringBuilder text = new StringBuilder();
            for (int n = random.nextInt(i % 10 == 0 ? 90 : 4); n > 0; n--) {
                text.append(pieces.get(random.nextInt(pieces.size())));
            }
            JsonNode value = JsonObject.empty().with(text.toString(), JsonArray.wrap(new TextNode(text.toString())));
            assertThat(Json.write(YamlReader.parse(YamlDump.of(value)))).isEqualTo(Json.write(value));
            assertThat(Json.write(Json.parse(JsonDump.of(value)))).isEqualTo(Json.write(value));
        }
    }
}
