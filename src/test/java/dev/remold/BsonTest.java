package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.spi.DataException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BsonTest {
    private static byte[] bson(String... documents) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (String document : documents) {
            ByteBuffer parsed = RawBsonDocument.parse(document).getByteBuffer().asNIO();
            byte[] bytes = new byte[parsed.remaining()];
            parsed.get(bytes);
            out.writeBytes(bytes);
        }
        return out.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1,9007199254740993,1.0,-0.0,0.1,0.0001,1E-07,-1.234567E+06,1E+300,true,null,\"é\",{},[]]",
                "{\"$oid\":\"5f1d7f1e2c3b4a5d6e7f8091\"}",
                "[{\"$date\":\"1970-01-01T00:00:00Z\"},{\"$date\":\"2024-02-29T01:02:03.4Z\"},{\"$date\":\"2024-02-29T01:02:03.045Z\"}]",
                "[{\"$date\":{\"$numberLong\":\"-1\"}},{\"$date\":{\"$numberLong\":\"253402300800000\"}}]",
                "[{\"$numberDouble\":\"NaN\"},{\"$numberDouble\":\"-Infinity\"}]",
                "[{\"$numberDecimal\":\"1.10\"},{\"$numberDecimal\":\"-0\"},{\"$numberDecimal\":\"1E+400\"}]",
                "{\"$binary\":{\"base64\":\"AAEC\",\"subType\":\"80\"}}",
                "{\"$regularExpression\":{\"pattern\":\"^a\",\"options\":\"im\"}}",
                "{\"$timestamp\":{\"t\":5,\"i\":1}}",
                "[{\"$code\":\"f()\"},{\"$code\":\"g()\",\"$scope\":{\"a\":1}},{\"$symbol\":\"s\"}]",
                "[{\"$minKey\":1},{\"$maxKey\":1},{\"$undefined\":true}]",
                "{\"$dbPointer\":{\"$ref\":\"a.b\",\"$id\":{\"$oid\":\"5f1d7f1e2c3b4a5d6e7f8091\"}}}"
            })
    void readsRelaxedExtendedJson(String value) {
        String document = "{\"v\":" + value + ",\"after\":1}";
        assertThat(Conversion.toJson(bson(document), Format.BSON)).isEqualTo("[" + document + "]");
    }

    @Test
    void readsDocumentsAcrossBatches() {
        String[] documents = IntStream.range(0, 500)
                .mapToObj(i -> "{\"i\":\"" + "x".repeat(i) + "\"}")
                .toArray(String[]::new);
        assertThat(Conversion.bytes(bson(documents), Format.BSON, Format.JSONL, Conversion.anySplit(new Random(1))))
                .asString(UTF_8)
                .isEqualTo(String.join("\n", documents) + "\n");
        assertThat(Conversion.toJson("", Format.BSON)).isEqualTo("[]");
    }

    @Test
    void namesDamage() {
        byte[] two = bson("{\"a\":\"x\"}", "{\"a\":\"y\"}");
        assertThatThrownBy(() -> Conversion.toJson(Arrays.copyOf(two, two.length - 1), Format.BSON))
                .hasMessageContainingAll("ends inside a document", "record 2");
        two[two.length - 3] = (byte) 0xE9;
        assertThatThrownBy(() -> Conversion.toJson(two, Format.BSON)).hasMessageContainingAll("not UTF-8", "record 2");
        assertThatThrownBy(() -> Conversion.toJson("{\"a\":1}", Format.BSON)).hasMessageContaining("claims a length");
    }

    @Test
    void anyDamagedByteGivesAResultOrAMessage() {
        byte[] whole = bson(
                "{s:'x',b:{$binary:{base64:'AAEC',subType:'00'}},d:{a:[1,2.5]},c:{$code:'g',$scope:{a:1}},r:/a/i}");
        for (int at = 0; at < whole.length; at++) {
            for (int value : new int[] {0, 1, 0x7F, 0xFF}) {
                byte[] damaged = whole.clone();
                damaged[at] = (byte) value;
                try {
                    assertThat(Conversion.toJson(damaged, Format.BSON)).startsWith("[{");
                } catch (DataException e) {
                    assertThat(e).hasMessageContaining("record ").hasMessageNotContaining("memory");
                }
            }
        }
    }
}
