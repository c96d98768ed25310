package dev.remold.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DigitsTest {
    @Test
    void agreesWithTheJdk() {
        byte[] out = new byte[16];
        Random random = new Random(1);
        for (int i = 0; i < 30_000; i++) {
            int value = i < 10_000 ? i * 10_001 : random.nextInt(Digits.LIMIT) >> random.nextInt(27);
            int end = Digits.write(value, out, 1);
            assertThat(new String(out, 1, end - 1, UTF_8)).isEqualTo(Integer.toString(value));
            assertThat(Digits.read(out, 1, end)).isEqualTo(value);

            end = Digits.writeMillionths(value % 1_000_000, out, 0);
            assertThat(new String(out, 0, end, UTF_8))
                    .isEqualTo("."
                            + Integer.toString(1_000_000 + value % 1_000_000)
                                    .substring(1)
                                    .replaceAll("(?<=.)0+$", ""));
        }
    }

    @Test
    void refusesEveryOtherByteAtEveryPosition() {
        for (int other = 0; other < 256; other++) {
            for (int at = 0; at < 8 && (other < '0' || other > '9'); at++) {
                byte[] bytes = "90817263".getBytes(UTF_8);
                bytes[at] = (byte) other;
                assertThat(Digits.read(bytes, 0, 8)).isNegative();
            }
        }
    }
}
