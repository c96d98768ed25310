package dev.remold.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({
        "3,3.0,3.0",
        "0.00001,0.00001,1e-05",
        "0.0001,0.0001,0.0001",
        "1e-7,1e-7,1e-07",
        "1.5e300,1.5e+300,1.5e+300",
        "-0.0,-0.0,-0.0",
        "1e15,1000000000000000.0,1000000000000000.0",
        "1e16,1e+16,1e+16",
        "2e23,2e+23,2e+23",
        "4.9e-324,5e-324,5e-324",
        "-84.01,-84.01,-84.01"
    })
    void writesComputedFloats(double value, String json, String textForm) {
        assertThat(Json.write(DoubleNode.valueOf(value))).isEqualTo(json);
        assertThat(Json.textForm(DoubleNode.valueOf(value))).isEqualTo(textForm);
    }

    @Property(seed = "5", tries = 20_000)
    void floatsAreWrittenShortestAndReadBack(@ForAll Random random) {
        double value = random.nextBoolean()
                ? Double.longBitsToDouble(random.nextLong() >>> 2)
                : (double) (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(12));
        String text = Json.write(DoubleNode.valueOf(value));

        assertThat(Double.parseDouble(text)).isEqualTo(value);
        assertThat(Json.parse(text).doubleValue()).isEqualTo(value);
        BigDecimal written = new BigDecimal(text).stripTrailingZeros();
        if (written.precision() > 1) {
            assertThat(written.round(new MathContext(written.precision() - 1)).doubleValue())
                    .isNotEqualTo(value);
        }
    }

    @Test
    void ordersByExactValue() {
        JsonArray ascending = JsonArray.of(
                Json.parse("[-1e999,-1e400,-1,0,1e-400,0.1,0.10000000000000000001,9007199254740992.0,9007199254740993,"
                        + "9223372036854775807,9223372036854775808,1e400]"));
        for (int i = 0; i < ascending.size(); i++) {
            for (int j = 0; j < ascending.size(); j++) {
                assertThat(Integer.signum(Numbers.compare(ascending.value(i), ascending.value(j))))
                        .isEqualTo(Integer.compare(i, j));
            }
        }
        assertThat(Ordering.equal(
                        Json.parse("[0.10,1.0,-0]"),
                        JsonArray.wrap(DoubleNode.valueOf(0.1), IntNode.valueOf(1), DoubleNode.valueOf(0))))
                .isTrue();
    }

    @Test
    void plainTreesLoseNoDigit() {
        JsonNode plain = Trees.plain(Json.parse("[1,4294967296,18446744073709551616,2.50,0.12345678901234567890123]"));
        assertThat(plain.valueStream().map(node -> node.getClass().getSimpleName()))
                .containsExactly("IntNode", "LongNode", "BigIntegerNode", "DoubleNode", "DecimalNode");
        assertThat(Json.write(plain)).isEqualTo("[1,4294967296,18446744073709551616,2.5,0.12345678901234567890123]");
    }

    @Test
    void refusesWhatJsonCannotHold() {
        assertThatThrownBy(() -> Json.write(DoubleNode.valueOf(Double.NaN))).hasMessageContaining("no number NaN");
        assertThatThrownBy(() -> Json.write(TextNode.valueOf("\ud800"))).hasMessageContaining("surrogate");
        assertThatThrownBy(() -> Numbers.truncate(Json.parse("1e999999999"))).hasMessageContaining("too many digits");
    }
}
