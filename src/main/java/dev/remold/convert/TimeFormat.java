package dev.remold.convert;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled {@code strftime} and {@code strptime} pattern, with English names. Immutable.
 *
 * <p>Between the {@code %} and its letter may stand the flags {@code - _ 0 ^}, a width, and an {@code E} or {@code O},
 * which changes nothing. They matter only for writing, and a width only on a directive for a single field.
 */
public final class TimeFormat {
    private static final String LETTERS = "YyCmdejHIMSpPzZaAbBhuwUWVGgskl";
    private static final int MAX_WIDTH = 1024;

    /** Whose habits to follow where C and Python differ. */
    public enum Dialect {
        /**
         * As glibc. An unknown directive, {@code %f} included, is written as it stands and never matches. {@code %Y}
         * is not padded. Reading passes over space before numbers, and {@code %Z} passes over any word.
         */
        C,
        /**
         * An unknown directive is refused. {@code %Y} has exactly four digits. Reading ignores case, and {@code %Z}
         * takes the known zone abbreviations as their offsets.
         */
        PYTHON
    }

    /**
     * What a pattern read.
     *
     * @param fields parts that the pattern lacks come from 1900-01-01 00:00:00. The day may be up to 31 in any month
     *     and the second up to 61: see {@link DateFields#isValid}
     * @param end the index of the first character that was not read
     */
    public record Parsed(DateFields fields, int end) {}

    /**
     * One directive, or a run of plain text.
     *
     * @param letter {@link #TEXT}, {@link #UNKNOWN} or the directive's letter
     * @param pad the padding flag, or zero
     */
    record Part(char letter, String text, char pad, int width, boolean upper) {
        static final char TEXT = '"';
        static final char UNKNOWN = '?';
    }

    private final List<Part> parts = new ArrayList<>();
    private final String pattern;
    private final Dialect dialect;

    private TimeFormat(String pattern, Dialect dialect) {
        this.pattern = pattern;
        this.dialect = dialect;
        add(pattern, false);
    }

    /**
     * Compiles a pattern.
     *
     * @throws RuleException for an unknown directive, in the Python dialect only
     */
    public static TimeFormat compile(String pattern, Dialect dialect) {
        return new TimeFormat(pattern, dialect);
    }

    private void add(String text, boolean upper) {
        Cursor in = new Cursor(text);
        while (!in.atEnd()) {
            int percent = text.indexOf('%', in.at);
            if (percent == in.at) {
                addDirective(in, upper);
            } else {
                int end = percent < 0 ? text.length() : percent;
                parts.add(new Part(Part.TEXT, text.substring(in.at, end), '\0', 0, false));
                in.at = end;
            }
        }
    }

    private void addDirective(Cursor in, boolean allUpper) {
        int start = in.at++;
        char pad = '\0';
        boolean upper = allUpper;
        for (; "-_0^".indexOf(in.peek(0)) >= 0; in.at++) {
            upper |= in.peek(0) == '^';
            pad = in.peek(0) == '^' ? pad : in.peek(0);
        }
        int width = in.number(Math.min(in.digits(0), 4));
        in.at += in.peek(0) == 'E' || in.peek(0) == 'O' ? 1 : 0;
        char letter = in.peek(0);
        in.at += in.atEnd() ? 0 : Character.charCount(in.text.codePointAt(in.at));
        String expansion = expansion(letter);
        if (letter == '%') {
            parts.add(new Part(Part.TEXT, "%", pad, 0, false));
        } else if (expansion != null) {
            add(expansion, upper);
        } else if (width <= MAX_WIDTH
                && (LETTERS.indexOf(letter) >= 0 || (letter == 'f' && dialect == Dialect.PYTHON))) {
            parts.add(new Part(letter, "", pad, width, upper && letter != 'P'));
        } else if (dialect == Dialect.C) {
            parts.add(new Part(Part.UNKNOWN, in.text.substring(start, in.at), pad, 0, false));
        } else {
            throw new RuleException(Diagnostic.of("unknown date directive \"" + in.text.substring(start, in.at) + "\"")
                    .withExcerpt(in.text, start, in.at)
                    .withHelp("the usual ones are %Y %m %d %H %M %S %f %z; write %% for a percent sign"));
        }
    }

    private static @Nullable String expansion(char letter) {
        return switch (letter) {
            case 'c' -> "%a %b %e %H:%M:%S %Y";
            case 'D', 'x' -> "%m/%d/%y";
            case 'F' -> "%Y-%m-%d";
            case 'T', 'X' -> "%H:%M:%S";
            case 'R' -> "%H:%M";
            case 'r' -> "%I:%M:%S %p";
            case 'n' -> "\n";
            case 't' -> "\t";
            default -> null;
        };
    }

    /** Whether any of these directive letters occurs, where {@code %F} counts as {@code %Y-%m-%d} and so on. */
    public boolean uses(String letters) {
        return parts.stream().anyMatch(part -> letters.indexOf(part.letter()) >= 0);
    }

    /** Writes a date. Without an offset, {@code %z} and {@code %Z} are empty and {@code %s} takes it as UTC. */
    public String format(DateFields date) {
        TimePrinter printer = new TimePrinter(date, dialect);
        for (Part part : parts) {
            printer.print(part);
        }
        return printer.text();
    }

    /** Reads the start of a text. Null when it does not match. */
    public @Nullable Parsed parse(String text) {
        Cursor in = new Cursor(text);
        TimeScanner scanner = new TimeScanner(in, dialect);
        for (Part part : parts) {
            if (!scanner.read(part)) {
                return null;
            }
        }
        DateFields fields = scanner.fields();
        return fields == null ? null : new Parsed(fields, in.at);
    }

    /** Reads a whole text. Null when it does not match, or when the date is not {@linkplain DateFields#isValid valid}. */
    public @Nullable DateFields parseWhole(String text) {
        Parsed parsed = parse(text);
        return parsed != null
                        && parsed.end() == text.length()
                        && parsed.fields().isValid()
                ? parsed.fields()
                : null;
    }

    @Override
    public String toString() {
        return pattern;
    }
}
