package dev.remold.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.util.Arrays;

/** Strict decoding at the speed of the lenient kind. */
public final class Utf8 {
    private Utf8() {}

    /** The text, or a {@link DataException} when the bytes are not UTF-8. */
    public static String decode(byte[] bytes, int start, int end) {
        String text = new String(bytes, start, end - start, UTF_8);
        if (text.indexOf('\uFFFD') >= 0) {
            byte[] again = text.getBytes(UTF_8);
            if (!Arrays.equals(again, 0, again.length, bytes, start, end)) {
                throw new DataException(
                        Json.describe(TextNode.valueOf(text)) + " is not UTF-8 text",
                        "save the data as UTF-8 (in a spreadsheet: CSV UTF-8), or convert it with iconv");
            }
        }
        return text;
    }
}
