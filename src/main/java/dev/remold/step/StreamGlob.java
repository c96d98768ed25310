package dev.remold.step;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** One entry of {@code filter_stream}, with {@code *}, {@code ?} and {@code [a-z]}. */
public record StreamGlob(Pattern pattern, boolean hasDot) {
    /** Reads a glob, or throws a {@link RuleException}. */
    public static StreamGlob parse(String text) {
        StringBuilder regex = new StringBuilder();
        boolean inSet = false;
        int previous = 0;
        for (int c : text.codePoints().toArray()) {
            if (c == (inSet ? ']' : '[')) {
                regex.appendCodePoint(c);
                inSet = !inSet;
            } else if (inSet && (c == '-' || (c == '!' && previous == '['))) {
                regex.append(c == '-' ? '-' : '^');
            } else if (!inSet && (c == '*' || c == '?')) {
                regex.append(c == '*' ? ".*" : ".");
            } else {
                regex.append("\\x{").append(Integer.toHexString(c)).append('}');
            }
            previous = c;
        }
        try {
            return new StreamGlob(Pattern.compile(regex.toString(), Pattern.DOTALL), text.contains("."));
        } catch (PatternSyntaxException e) {
            throw new RuleException(Diagnostic.of("the glob \"" + text + "\" has a bad [set] of characters")
                    .withHelp("write a set as [a-z] or [!0-9], and a bracket itself as [[]"));
        }
    }

    /** Only a glob with a dot is tried on the whole address, or {@code s*} would select all of {@code shop}. */
    boolean matches(StreamName stream) {
        return pattern.matcher(stream.name()).matches()
                || (hasDot && pattern.matcher(stream.toString()).matches());
    }
}
