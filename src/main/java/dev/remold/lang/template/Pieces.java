package dev.remold.lang.template;

import java.util.ArrayList;
import java.util.List;

/** Cuts text at a literal separator. */
public final class Pieces {
    private Pieces() {}

    /** Empty pieces stay. An empty separator gives the characters. */
    public static List<String> of(String text, String separator) {
        if (separator.isEmpty()) {
            return text.codePoints().mapToObj(Character::toString).toList();
        }
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (int end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
            pieces.add(text.substring(start, end));
            start = end + separator.length();
        }
        pieces.add(text.substring(start));
        return pieces;
    }
}
