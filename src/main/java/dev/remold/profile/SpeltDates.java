package dev.remold.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Converters;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the dates that are not written as ISO. A string counts only if {@code to_datetime} reads it, and only with a
 * year of four digits, as two would take a guess at the century.
 */
final class SpeltDates {
    private static final int SHORTEST = 8;

    /** How the English months and weekdays start. */
    private static final String NAMES = "janfebmaraprmayjunjulaugsepoctnovdecmontuewedthufrisatsun";

    /** For each first letter, a bit for each second letter that a name has. */
    private static final int[] SECOND_LETTERS = new int[32];

    static {
        for (int i = 0; i < NAMES.length(); i += 3) {
            SECOND_LETTERS[NAMES.charAt(i) & 31] |= 1 << NAMES.charAt(i + 1);
        }
    }

    private SpeltDates() {}

    /** Loaded only when some text looks like a date. */
    private static final class Readers {
        static final Converter DAY_FIRST = reader("dmy");
        static final Converter MONTH_FIRST = reader("mdy");
        static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)[-./](\\d\\d?)[-./]\\d{4}(?!\\d)");
        static final Pattern OTHER = Pattern.compile("\\d{4}[-./]\\w+[-./]\\d"
                + "|(?:[A-Za-z]+,? )?(?:\\d\\d?\\w*[-./ ]+(?:of )?[A-Za-z]{3,9}|[A-Za-z]{3,9}\\.? +\\d\\d?)"
                + ".*(?<![-+\\d]|\\d[.,])-?\\d{4}(?!\\d)");
        static final Pattern FINE_FRACTION = Pattern.compile("[.,]\\d{7}");

        private static Converter reader(String order) {
            return requireNonNull(Converters.find("to_datetime"))
                    .create(JsonArray.empty(), JsonObject.empty().with("order", TextNode.valueOf(order)));
        }
    }

    /** A quick look that nearly all other text fails. */
    static boolean mayBe(byte[] text, int from, int to) {
        if (to - from < SHORTEST || to - from > Spellings.LONGEST) {
            return false;
        }
        int at = Spellings.endOfDigits(text, from, from + 5);
        if (at == from) {
            return startsName(text, from) && hasDigit(text, from, to);
        }
        byte next = text[at];
        if (next == '-' || next == '/' || next == '.') {
            return at - from != 3 && at - from != 5;
        }
        return at - from <= 2 && (next == ' ' ? startsName(text, at + 1) : text[at + 2] == ' ');
    }

    private static boolean startsName(byte[] text, int at) {
        if ((SECOND_LETTERS[text[at] & 31] & (1 << text[at + 1])) != 0) {
            for (int i = 0; i < NAMES.length(); i += 3) {
                if (NAMES.charAt(i) == (text[at] | 0x20)
                        && NAMES.charAt(i + 1) == (text[at + 1] | 0x20)
                        && NAMES.charAt(i + 2) == (text[at + 2] | 0x20)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean hasDigit(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (Spellings.isDigit(text[at])) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text is a date. If so, what it shows is added to {@code traits}. */
    static boolean read(byte[] utf8, int from, int to, Set<Trait> traits) {
        String text = new String(utf8, from, to - from, UTF_8);
        Matcher yearLast = Readers.YEAR_LAST.matcher(text);
        Trait order = null;
        if (yearLast.lookingAt()) {
            int first = Integer.parseInt(yearLast.group(1));
            int second = Integer.parseInt(yearLast.group(2));
            if (first != second) {
                order = first > 12 ? Trait.DAY_FIRST : second > 12 ? Trait.MONTH_FIRST : Trait.EITHER_ORDER;
            }
        } else if (!Readers.OTHER.matcher(text).lookingAt()) {
            return false;
        }
        if (!reads(order == Trait.MONTH_FIRST ? Readers.MONTH_FIRST : Readers.DAY_FIRST, TextNode.valueOf(text))) {
            return false;
        }
        if (order != null) {
            traits.add(order);
        }
        if (Readers.FINE_FRACTION.matcher(text).find()) {
            traits.add(Trait.FINE_FRACTION);
        }
        return true;
    }

    private static boolean reads(Converter reader, JsonNode text) {
        try {
            return !reader.convert(text).isNull();
        } catch (DataException notADate) {
            return false;
        }
    }
}
