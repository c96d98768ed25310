package dev.remold.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.spi.Diagnostic;
import java.util.Locale;

/** The scanner met a byte that JSON does not allow. The caller knows where the bytes came from and describes it. */
public final class SyntaxFault extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int CONTEXT = 240;

    /** What was expected, or all of the message for valid JSON that is too deep. */
    private final String text;

    private final int position;
    private final String help;
    private final boolean tooDeep;

    public SyntaxFault(String expected, int position) {
        this(expected, position, "");
    }

    SyntaxFault(String expected, int position, String help) {
        this(expected, position, help, false);
    }

    private SyntaxFault(String text, int position, String help, boolean tooDeep) {
        super(text, null, false, false);
        this.text = text;
        this.position = position;
        this.help = help;
        this.tooDeep = tooDeep;
    }

    static SyntaxFault tooDeep(int maxDepth, int position) {
        return new SyntaxFault(Nesting.exceeded("the JSON", maxDepth), position, Nesting.HELP, true);
    }

    /** The offending byte. When it is the limit, the input may merely be incomplete. */
    public int position() {
        return position;
    }

    /** Says what was expected and found, with an excerpt from the bytes before {@code limit}. */
    public Diagnostic describe(byte[] bytes, int limit) {
        int start = Math.max(0, position - CONTEXT);
        String before = new String(bytes, start, position - start, UTF_8);
        String after = new String(bytes, position, Math.min(CONTEXT, limit - position), UTF_8);
        return Diagnostic.of(
                        tooDeep ? text : "invalid JSON: expected " + text + ", found " + found(after, bytes[position]))
                .withExcerpt(before + after, before.length(), before.length())
                .withHelp(help.isEmpty() ? likelyCause(before.stripTrailing(), after) : help);
    }

    private static String found(String after, byte first) {
        if (after.isEmpty()) {
            return "the end of the input";
        }
        int found = after.codePointAt(0);
        if (found == '\n' || found == '\r') {
            return "the end of the line";
        }
        if (found < ' ' || found == 0xFFFD) {
            return String.format(Locale.ROOT, "the byte 0x%02X", first);
        }
        return found < 0x7F ? "'" + (char) found + "'" : String.format(Locale.ROOT, "the character U+%04X", found);
    }

    private static String likelyCause(String before, String after) {
        if (after.isEmpty()) {
            return "the input is cut off; export or copy it again";
        }
        if (after.charAt(0) == 0 || after.charAt(0) == 0xFFFD) {
            return "the input must be UTF-8 text; save it in that encoding";
        }
        if (before.endsWith(",") && (after.startsWith("]") || after.startsWith("}"))) {
            return "remove the trailing comma";
        }
        if (after.startsWith("NaN") || after.startsWith("Infinity")) {
            return "JSON has no NaN or Infinity; write null or a string";
        }
        if (after.startsWith("//") || after.startsWith("/*") || after.startsWith("#")) {
            return "JSON has no comments; remove this one";
        }
        if (after.startsWith("```")) {
            return "remove the lines of the Markdown code fence (```)";
        }
        return after.startsWith("'") ? "JSON strings take double quotes" : "correct the input at this place";
    }
}
