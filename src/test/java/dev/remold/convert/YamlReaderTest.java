package dev.remold.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.json.Json;
import dev.remold.spi.DataException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlReaderTest {
    @Test
    void typesScalarsAsYaml11WithEveryDigit() {
        assertThat(
                        Json.write(
                                YamlReader.parse(
                                        "[yes, Off, ~, 010, 0x1F, 1_000, 1:30, +.5, .5, 7., 1e3, 1.0e+3, 09, 0.12345678901234567890123, '1', !!str 2, !!float 3, 2024-01-02]")))
                .isEqualTo(
                        "[true,false,null,8,31,1000,90,\"+.5\",0.5,7.0,\"1e3\",1.0e+3,\"09\",0.12345678901234567890123,\"1\",\"2\",3.0,\"2024-01-02\"]");
    }

    @Test
    void ownKeysWinOverMergedOnesAndTheFirstMergeOverLaterOnes() {
        assertThat(Json.write(YamlReader.parse("[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {x: 3, <<: [*a, *b]}]")
                        .get(2)))
                .isEqualTo("{\"y\":1,\"z\":2,\"x\":3}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {a: 1, a: 2}             | given twice
            &a [*a]                  | no anchor
            [.inf]                   | no number .inf
            !!python/object:os.x {}  | does not give a JSON value
            {[1]: 2}                 | expected a key
            [1                       | invalid YAML
            """)
    void refusesWhatWouldBeMisread(String yaml, String message) {
        assertThatThrownBy(() -> YamlReader.parse(yaml))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void boundsAliasesAndNesting() {
        StringBuilder laughs = new StringBuilder("a0: &a0 [x]\n");
        for (int i = 1; i < 30; i++) {
            laughs.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n");
        }
        assertThatThrownBy(() -> YamlReader.parse(laughs.toString()))
                .hasMessageContaining("aliases stand for more than");
        assertThatThrownBy(() -> YamlReader.parse("[".repeat(1001))).hasMessageContaining("1000 levels");
    }
}
