package dev.remold.lang.transon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.remold.convert.DateFields;
import dev.remold.convert.Digests;
import dev.remold.convert.PythonText;
import dev.remold.convert.TimeFormat;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;

/** The functions for base64, UUIDs and epoch times. */
final class Codecs {
    private Codecs() {}

    static String fromBase64(JsonNode value) {
        String text = Values.text(value);
        if (text.length() % 4 != 0) {
            throw Values.mismatch("base64 with its padding", value);
        }
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(Base64.getDecoder().decode(text)))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw Values.mismatch("UTF-8 text in base64", value);
        }
    }

    static String uuid5(JsonNode namespace, String name) {
        String digits =
                switch (Values.text(namespace)) {
                    case "dns" -> "6ba7b8109dad11d180b400c04fd430c8";
                    case "url" -> "6ba7b8119dad11d180b400c04fd430c8";
                    case "oid" -> "6ba7b8129dad11d180b400c04fd430c8";
                    case "x500" -> "6ba7b8149dad11d180b400c04fd430c8";
                    default -> PythonText.strip(namespace.textValue(), "{}").replace("-", "");
                };
        if (digits.length() != 32 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw Values.mismatch("a UUID, or url, dns, x500 or oid, as the namespace", namespace);
        }
        return Digests.uuid5(
                new UUID(HexFormat.fromHexDigitsToLong(digits, 0, 16), HexFormat.fromHexDigitsToLong(digits, 16, 32)),
                name);
    }

    static TimeFormat timeFormat(String pattern) {
        for (int at = pattern.indexOf('%'); at >= 0; at = pattern.indexOf('%', at + 2)) {
            if (at + 1 == pattern.length() || "YmdHMSjz%".indexOf(pattern.charAt(at + 1)) < 0) {
                throw new DataException(Diagnostic.of("an epoch format allows only %Y %m %d %H %M %S %j %z and %%")
                        .withExcerpt(pattern, at, at + 2)
                        .withHelp("for other spellings, use the converter to_datetime in a value rule"));
            }
        }
        return TimeFormat.compile(pattern, TimeFormat.Dialect.PYTHON);
    }

    static DateFields fromEpoch(JsonNode seconds) {
        DateFields date = Math.abs(Values.number(seconds).doubleValue()) < 1e12
                ? DateFields.ofEpochSecond(Numbers.truncate(seconds).longValue(), 0)
                : null;
        if (date == null || !date.isValid()) {
            throw Values.mismatch("seconds since 1970 within the years 1 to 9999", seconds);
        }
        return date;
    }

    static JsonNode toEpoch(JsonNode text, TimeFormat format) {
        DateFields date = format.parseWhole(Values.text(text));
        if (date == null) {
            throw Values.mismatch("an existing date in the format \"" + format + "\"", text);
        }
        return LongNode.valueOf(date.epochSecond());
    }
}
