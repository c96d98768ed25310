package dev.remold.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContainerKindTest {
    @Test
    void containersSayWhichKindTheyAre() {
        List<JsonNode> nodes = List.of(Json.parse("[]"), JsonArray.empty(), Json.parse("{}"), JsonObject.empty());
        assertThat(nodes.stream().map(JsonNode::isArray)).containsExactly(true, true, false, false);
        assertThat(nodes.stream().map(JsonNode::isObject)).containsExactly(false, false, true, true);
    }
}
