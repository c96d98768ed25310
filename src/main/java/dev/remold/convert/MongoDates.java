package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** BSON's dates as ISO text of one form: UTC, with milliseconds, so that they compare and sort as text. */
final class MongoDates {
    /** The length of {@code 2021-11-09T08:05:03}, and of the same with milliseconds and a Z. */
    private static final int SECONDS = 19;

    private static final int WHOLE = 24;

    private MongoDates() {}

    static JsonNode ofMillis(long millis) {
        DateFields date = DateFields.ofEpochSecond(Math.floorDiv(millis, 1000), Math.floorMod(millis, 1000) * 1000);
        if (!date.isValid()) {
            return of(Instant.ofEpochMilli(millis));
        }
        DateNode plain = new DateNode(date.withOffset(DateFields.NO_OFFSET), DateNode.Kind.DATE_TIME);
        return new InstantText(plain.iso("T", DateNode.SECONDS + 4) + "Z");
    }

    /** Null when the text is no ISO date. Digits beyond milliseconds, which MongoDB never writes, are kept. */
    static @Nullable JsonNode ofText(JsonNode value) {
        String text = value.textValue();
        DateFields date = IsoDates.read(text);
        if (date != null
                && text.length() == WHOLE
                && text.charAt(10) == 'T'
                && text.endsWith("Z")
                && text.charAt(SECONDS) == '.') {
            return new InstantText(text);
        }
        if (date != null && new Cursor(text).digits(SECONDS + 1) <= 3) {
            return ofMillis(date.epochSecond() * 1000 + date.micro() / 1000);
        }
        try {
            return of(OffsetDateTime.parse(text.replaceFirst("([-+][0-9]{2})([0-9]{2})$", "$1:$2"))
                    .toInstant());
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    private static JsonNode of(Instant instant) {
        String text = instant.toString();
        return TextNode.valueOf(text.contains(".") ? text : text.replace("Z", ".000Z"));
    }
}
