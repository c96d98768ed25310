package dev.remold.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainersTest {
    @Property(seed = "6", tries = 20)
    void everyVersionOfAnObjectKeepsItsMembers(@ForAll Random random) {
        List<JsonObject> versions = new ArrayList<>(List.of(JsonObject.empty()));
        List<Map<String, JsonNode>> models = new ArrayList<>(List.of(Map.of()));
        for (int i = 0; i < 600; i++) {
            int base = Math.max(0, i - (random.nextInt(10) == 0 ? random.nextInt(4) : 0));
            String name = "k" + random.nextInt(700);
            Map<String, JsonNode> model = new LinkedHashMap<>(models.get(base));
            if (random.nextInt(20) == 0) {
                model.remove(name);
                versions.add(versions.get(base).without(name));
            } else {
                model.put(name, IntNode.valueOf(i));
                versions.add(versions.get(base).with(name, IntNode.valueOf(i)));
            }
            models.add(model);
        }
        for (int i = 0; i < versions.size(); i += 7) {
            assertThat(List.copyOf(versions.get(i).properties()))
                    .isEqualTo(List.copyOf(models.get(i).entrySet()));
            for (int key = 0; key < 700; key += 13) {
                assertThat(versions.get(i).get("k" + key))
                        .isEqualTo(models.get(i).get("k" + key));
            }
        }
    }

    @Test
    void anArrayGrowsAndChangesWithoutTouchingEarlierVersions() {
        JsonArray array = JsonArray.empty();
        for (int i = 0; i < 40_000; i++) {
            array = array.concat(JsonArray.wrap(IntNode.valueOf(i)));
        }
        JsonArray changed = array.with(33_000, NullNode.instance);

        assertThat(array.asList().stream().mapToInt(JsonNode::intValue).toArray())
                .isEqualTo(IntStream.range(0, 40_000).toArray());
        assertThat(Json.write(changed.slice(32_999, 33_002))).isEqualTo("[32999,null,33001]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /a~1b/1 | {"a/b":[1,true],"":{"~":3}}
            //~0    | {"a/b":[1,2],"":{"~":true}}
            ''      | true
            /a~1b/01  |
            /a~1b/-   |
            /a~1b/2   |
            /a~1b/0/x |
            /*        |
            """)
    void pointersFollowTheRfc(String pointer, String expected) {
        JsonNode changed = Pointer.parse(pointer)
                .update(Json.parse("{\"a/b\":[1,2],\"\":{\"~\":3}}"), "", (value, unused) -> BooleanNode.TRUE);
        assertThat(changed == null ? null : Json.write(changed)).isEqualTo(expected);
    }

    /** Edits laid over scanned bytes must give what the same edits give on a map, however they are read or written. */
    @Property(seed = "11", tries = 2000)
    void editsOfScannedObjectsAgreeWithAMap(@ForAll Random random) {
        int keys = random.nextInt(8) == 0 ? 200 : 6;
        List<Map.Entry<String, Integer>> model = new ArrayList<>();
        StringJoiner text = new StringJoiner(random.nextBoolean() ? "," : ", ", "{", "}");
        for (int i = 0; i < keys; i++) {
            if (random.nextInt(4) > 0) {
                model.add(Map.entry("k" + i, i));
                text.add("\"k" + i + "\":" + i);
            }
        }
        JsonNode object = Json.parse(text.toString());
        for (int edit = random.nextInt(16); edit > 0; edit--) {
            String name = "k" + random.nextInt(keys);
            String other = "k" + random.nextInt(keys);
            List<String> names = model.stream().map(Map.Entry::getKey).toList();
            int index = names.indexOf(name);
            assertThat(Members.at(object, new String[] {name}))
                    .isEqualTo(index < 0 ? null : new LongNode(model.get(index).getValue()));
            if (index < 0) {
                model.add(Map.entry(name, -edit));
                object = Members.with(object, name, new LongNode(-edit));
            } else if (!names.contains(other)) {
                object = Members.renamed(object, name, other, object.get(name));
                model.set(index, Map.entry(other, model.get(index).getValue()));
            } else if (random.nextBoolean()) {
                model.remove(index);
                object = Members.without(object, name);
            } else {
                model.set(index, Map.entry(name, -edit));
                object = Members.with(object, name, new LongNode(-edit));
            }
        }
        String expected = model.stream()
                .map(member -> "\"" + member.getKey() + "\":" + member.getValue())
                .collect(Collectors.joining(",", "{", "}"));
        assertThat(List.of(object, Trees.detach(object), JsonObject.of(object)))
                .map(Json::write)
                .containsOnly(expected);
    }
}
