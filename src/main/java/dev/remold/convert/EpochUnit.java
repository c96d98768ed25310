package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.remold.json.Json;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** What a number counts since 1970. */
enum EpochUnit {
    SECONDS(0, "seconds"),
    MILLISECONDS(3, "milliseconds");

    /** The starts of the years 1 and 10000. */
    private static final double FIRST_SECOND = -62_135_596_800.0;

    private static final double END_SECOND = 253_402_300_800.0;
    private static final int MICROS = 1_000_000;

    private final int decimals;
    private final int perSecond;
    private final String word;

    EpochUnit(int decimals, String word) {
        this.decimals = decimals;
        this.perSecond = decimals == 0 ? 1 : 1000;
        this.word = word;
    }

    /** The UTC date, to the microsecond at or before it. */
    DateFields toDate(JsonNode number, JsonNode shown) {
        checkRange(number, shown);
        long micros = number.isIntegralNumber()
                ? number.longValue() * (MICROS / perSecond)
                : Numbers.toInteger(
                                new DecimalNode(Numbers.decimal(number).scaleByPowerOfTen(6 - decimals)),
                                RoundingMode.FLOOR)
                        .longValue();
        DateFields date = DateFields.ofEpochSecond(Math.floorDiv(micros, MICROS), Math.floorMod(micros, MICROS));
        if (!date.isValid()) {
            throw outOfRange(shown);
        }
        return date;
    }

    double toSeconds(JsonNode number, JsonNode shown) {
        checkRange(number, shown);
        return number.isIntegralNumber() || this == SECONDS
                ? Numbers.toDouble(number) / perSecond
                : Numbers.decimal(number).scaleByPowerOfTen(-decimals).doubleValue();
    }

    private void checkRange(JsonNode number, JsonNode shown) {
        double seconds = Numbers.toDouble(number) / perSecond;
        if (seconds < FIRST_SECOND || seconds >= END_SECOND) {
            throw outOfRange(shown);
        }
    }

    private DataException outOfRange(JsonNode shown) {
        return new DataException(
                Json.describe(shown) + ", taken as " + word + " since 1970, is outside the years 1 to 9999",
                this == SECONDS ? "for milliseconds, set options: {unit: ms} in the rule" : "");
    }

    /** The double nearest to a date's seconds since 1970. */
    static double secondsOf(DateFields date) {
        long micros = date.epochSecond() * MICROS + date.micro();
        return Math.abs(micros) < 1L << 53
                ? (double) micros / MICROS
                : BigDecimal.valueOf(micros, 6).doubleValue();
    }
}
