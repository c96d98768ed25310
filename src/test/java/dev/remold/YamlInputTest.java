package dev.remold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlInputTest {
    private static String read(String yaml) {
        return Conversion.toJson(yaml, Format.YAML);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- a: 1\n- a: 2\n",
                "\uFEFF---\r\n- a: 1 # one\r\n- a: 2\r\n...\r\n",
                "a: 1\n---\na: 2\n",
                "---\n---\na: 1\n---\na: 2\n---\n",
                "- &x {a: 1}\n- {<<: *x, a: 2}\n---\n",
                "[{\"a\": 1}, {\"a\": 2}]"
            })
    void readsAListOrDocumentsAsRecords(String yaml) {
        assertThat(read(yaml)).isEqualTo("[{\"a\":1},{\"a\":2}]");
    }

    @Test
    void readsOneMappingWholeAndNothingAsNoRecords() {
        assertThat(read("records: [1]\n")).isEqualTo("{\"records\":[1]}");
        assertThat(List.of(read(""), read("# nothing\n"), read("[]"))).containsOnly("[]");
    }

    @Test
    void bendsNoScalar() {
        assertThat(read("[NO, on, 007, 12:30, +4930, 0x1F, 1_000, 2024-01-02, .inf, '1', -, .]"))
                .isEqualTo(
                        "[\"NO\",\"on\",\"007\",\"12:30\",\"+4930\",\"0x1F\",\"1_000\",\"2024-01-02\",\".inf\",\"1\",\"-\",\".\"]");
        assertThat(read("[1.50, 1e3, -.5, 2., 123456789012345678901, True, ~, !!bool yes]"))
                .isEqualTo("[1.50,1e3,-0.5,2.0,123456789012345678901,true,null,true]");
    }

    @Test
    void streamsALongListWithAliasesAndEmoji() {
        String yaml = "- &t [" + "1,".repeat(99) + "1]\n" + "- {a: x😀😀😀, b: *t}\n".repeat(11_000);
        assertThat(Json.parse(read(yaml)))
                .hasSize(11_001)
                .last()
                .extracting(last -> last.get("a").textValue())
                .isEqualTo("x😀😀😀");
    }

    @Test
    void namesTheLineOfAFault() {
        assertThatThrownBy(() -> read("- a: 1\n- a: 1\n  a: 2\n")).hasMessageContainingAll("given twice", "line 3");
        assertThatThrownBy(() -> read("- a: 1\n\t- b\n")).hasMessageContainingAll("invalid YAML", "line 2");
        assertThatThrownBy(() -> read("```yaml\na: 1\n```\n")).hasMessageContaining("code fence");
        assertThatThrownBy(() -> read("a:\u00A01\nb: 2\n")).hasMessageContaining("no-break space");
        assertThatThrownBy(() -> read("- 1\n---\n- 2\n")).hasMessageContainingAll("second YAML document", "line 3");
        assertThatThrownBy(() -> read("- !!python/object:os.system x\n")).hasMessageContaining("tag");
        assertThatThrownBy(() -> Conversion.toJson("a: é".getBytes(ISO_8859_1), Format.YAML))
                .hasMessageContaining("not UTF-8");
    }

    @Test
    void refusesAliasesThatExplode() {
        String yaml = "- &a0 [x]\n"
                + IntStream.range(0, 40)
                        .mapToObj(i -> "- &a" + (i + 1) + " [*a" + i + ", *a" + i + "]\n")
                        .collect(Collectors.joining());
        assertThatThrownBy(() -> read(yaml)).hasMessageContaining("aliases stand for more");
    }
}
