package dev.remold.spi;

import java.io.Serializable;

/** The characters from {@code start} up to {@code end} of an expression or other text, to be shown with carets. */
public record Excerpt(String text, int start, int end) implements Serializable {
    private static final int CONTEXT = 70;

    public Excerpt {
        start = Math.max(0, Math.min(start, text.length()));
        end = Math.max(start, Math.min(end, text.length()));
    }

    /** The line that holds the start, cut to fit a terminal, and under it the carets. */
    String render(String margin) {
        int lineStart = text.lastIndexOf('\n', start - 1) + 1;
        int newline = text.indexOf('\n', start);
        int lineEnd = newline < 0 ? text.length() : newline;
        int from = Math.max(lineStart, start - CONTEXT);
        int to = Math.min(lineEnd, start + CONTEXT);
        String before = (from > lineStart ? "..." : "") + text.substring(from, start);
        String line = before + text.substring(start, to) + (to < lineEnd ? "..." : "");
        return margin + line.replaceAll("\\p{Cc}", " ").stripTrailing() + "\n" + margin
                + " ".repeat(before.codePointCount(0, before.length()))
                + "^".repeat(Math.max(1, text.codePointCount(start, Math.min(end, to))));
    }
}
