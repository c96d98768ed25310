package dev.remold.lang.jq;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The text of a program.
 *
 * @param file the module's file, or null for a rule's own expression
 */
record Source(String text, @Nullable Path file) {
    /** A part of the text. */
    record Span(Source source, int start, int end) {
        Span through(Span last) {
            return new Span(source, start, last.end);
        }

        String text() {
            return source.text.substring(start, end);
        }

        int line() {
            int line = 1;
            for (int i = 0; i < start; i++) {
                line += source.text.charAt(i) == '\n' ? 1 : 0;
            }
            return line;
        }

        Diagnostic diagnostic(String message) {
            String where = source.file == null ? "" : " (in " + source.file + ", line " + line() + ")";
            return Diagnostic.of(message + where).withExcerpt(source.text, start, end);
        }

        RuleException mistake(String message) {
            return new RuleException(diagnostic(message));
        }
    }
}
