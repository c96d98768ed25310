package dev.remold.spill;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateNode;
import dev.remold.convert.InstantText;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Members;
import dev.remold.json.Ordering;
import dev.remold.json.RandomJson;
import dev.remold.spi.Step;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SpillTest {
    private static final String[] CLOSE_KEYS =
            ("0 -0 0.0 1 1.0 1e0 10e-1 1e-400 -1e-400 2e-400 1e400 2e400 -1e400 -2e400 0.1 "
                            + "0.10000000000000000001 0.099999999999999999999 9007199254740992 9007199254740993 9007199254740993.0 "
                            + "-9007199254740993 -9007199254740993.5 9223372036854775807 9223372036854775808 \"\" \"\\u0000\" \"\\u0001\" "
                            + "\"a\" \"\\u0061\" \"a\\u0000\" \"\\uffff\" \"\\ud83d\\ude00\" \"\u00e9\" \"a-long-shared-start-1\" "
                            + "\"a-long-shared-start-2\" [] [[]] [null] [1,2] [1.0,2] {} {\"a\":1,\"b\":2} {\"b\":2,\"a\":1} {\"a\":2}")
                    .split(" ", -1);

    private static Scratch scratch(long memory) {
        return new Scratch(Limits.DEFAULT.withMemory(memory));
    }

    private static JsonNode key(Random random) {
        return switch (random.nextInt(8)) {
            case 0 -> Json.parse(new RandomJson(random, true).value(2));
            case 1 -> new DoubleNode(new double[] {0.1, -0.0, 1, 0x1p53, 1 / 0.0, -1 / 0.0}[random.nextInt(6)]);
            default -> Json.parse(CLOSE_KEYS[random.nextInt(CLOSE_KEYS.length)]);
        };
    }

    @Property(seed = "1", tries = 300)
    void sortsAsATreeMapDoes(@ForAll Random random, @ForAll Step.Sorting.Kind kind) {
        TreeMap<JsonNode, List<JsonNode>> groups = new TreeMap<>(Ordering::compare);
        List<JsonNode> sorted = new ArrayList<>();
        try (Scratch scratch = scratch(1L << random.nextInt(24))) {
            Sorter sorter = new Sorter(scratch, kind);
            for (int i = random.nextInt(400); i > 0; i--) {
                JsonNode key = key(random);
                JsonNode record = Json.parse("{\"n\": " + i + "}");
                sorter.add(key, record);
                groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(record);
            }
            sorter.iterator().forEachRemaining(sorted::add);
            assertThat(sorted)
                    .isEqualTo(groups.values().stream()
                            .flatMap(group -> switch (kind) {
                                case SORT -> group.stream();
                                case GROUP -> Stream.<JsonNode>of(JsonArray.copyOf(group));
                                case UNIQUE -> group.stream().limit(1);
                            })
                            .toList());
        }
    }

    @Test
    void valuesComeBackAsTheSameKindsOfNode() {
        List<JsonNode> values = List.of(
                requireNonNull(DateNode.ofIso("2024-02-29T12:30:01.000250+05:30")),
                DateNode.dateOf(requireNonNull(DateNode.ofIso("2024-02-29")).fields),
                new InstantText("2024-02-29T12:30:01Z"),
                new DoubleNode(Double.NaN),
                new DoubleNode(3),
                new FloatNode(0.1f),
                new DecimalNode(new BigDecimal("1.50")),
                Json.parse("1.10e2"),
                TextNode.valueOf("half \ud83d"));
        try (Scratch scratch = scratch(0)) {
            TextMap map = new TextMap(scratch);
            for (JsonNode value : values) {
                map.put("key", Members.with(Json.parse("{\"a\": [1]}"), "b", JsonArray.wrap(value)));
                JsonNode found = requireNonNull(map.get("key"));
                assertThat(found.path("a").toString()).isEqualTo("[1]");
                assertThat((Object) found.at("/b/0")).hasSameClassAs(value);
                assertThat(found.at("/b/0").asText()).isEqualTo(value.asText());
            }
        }
    }

    @Property(seed = "2", tries = 6)
    void aTextMapActsAsAHashMapDoes(@ForAll Random random) {
        Map<String, JsonNode> expected = new HashMap<>();
        try (Scratch scratch = scratch(random.nextInt(200_000))) {
            TextMap map = new TextMap(scratch);
            for (int i = 0; i < 20_000; i++) {
                String key = "k\0\u00e9".repeat(random.nextInt(4)) + random.nextInt(3000);
                switch (random.nextInt(3)) {
                    case 0 -> assertThat(map.add(key)).isEqualTo(expected.putIfAbsent(key, NullNode.instance) == null);
                    case 1 -> assertThat((Object) map.get(key)).isEqualTo(expected.get(key));
                    default -> {
                        JsonNode value = Json.parse("[" + "1".repeat(i % 7 == 0 ? 300 : 0) + (i + 1) + "]");
                        map.put(key, value);
                        expected.put(key, value);
                    }
                }
            }
        }
    }
}
