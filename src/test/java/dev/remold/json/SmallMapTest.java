package dev.remold.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SmallMapTest {
    @Property(seed = "1", tries = 500)
    void aPlainObjectTakesEveryChangeAsJacksonsOwnDoes(@ForAll Random random) {
        ObjectNode expected = JsonNodeFactory.instance.objectNode();
        IntStream.range(0, random.nextInt(20)).forEach(i -> expected.put("k" + i, i));
        ObjectNode actual = (ObjectNode) Trees.plain(expected);
        for (int i = 0; i < 60; i++) {
            String name = "k" + random.nextInt(30);
            IntNode value = IntNode.valueOf(random.nextInt(5));
            Function<ObjectNode, Object> change =
                    switch (random.nextInt(40)) {
                        case 0 -> ObjectNode::removeAll;
                        case 1, 2 ->
                            object -> object.properties()
                                    .removeIf(member -> member.getValue().equals(value));
                        case 3, 4 ->
                            object -> object.properties().stream()
                                    .limit(2)
                                    .map(member -> member.setValue(value))
                                    .toList();
                        case 5, 6, 7 -> object -> object.remove(name);
                        case 8 -> object -> object.without(List.of(name, "k1"));
                        case 9 -> object -> object.retain(name, "k1", "k2", "k3");
                        case 10, 11 -> object -> object.putIfAbsent(name, value);
                        case 12, 13 -> object -> object.get(name);
                        default -> object -> object.replace(name, value);
                    };

            assertThat(change.apply(actual)).isEqualTo(change.apply(expected));
            assertThat(actual.toString()).isEqualTo(expected.toString());
            assertThat(actual.hashCode()).isEqualTo(expected.hashCode());
            assertThat(actual.equals(expected) && expected.equals(actual)).isTrue();
        }
    }

    @Test
    void addingAMemberDuringAnIterationFails() {
        ObjectNode object = (ObjectNode) Trees.plain(Json.parse("{\"a\":1,\"b\":2}"));

        assertThatThrownBy(() -> object.forEachEntry((name, value) -> object.set(name + "x", value)))
                .isInstanceOf(ConcurrentModificationException.class);
    }
}
