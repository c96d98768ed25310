package dev.remold.lang.jq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jcodings.exception.JCodingsException;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Matcher;
import org.joni.NameEntry;
import org.joni.Option;
import org.joni.Region;
import org.joni.WarnCallback;
import org.joni.exception.JOniException;

/** A compiled regular expression in Oniguruma's Perl syntax, with its flags. Immutable. */
final class Regex {
    final String pattern;
    final String flags;

    private final org.joni.Regex compiled;
    private final boolean global;
    private final boolean skipsEmpty;

    /** The name of each group, or null. Group 0 is the whole match. */
    private final JsonNode[] names;

    Regex(String pattern, String flags) {
        this.pattern = pattern;
        this.flags = flags;
        this.global = flags.contains("g");
        this.skipsEmpty = flags.contains("n");
        byte[] bytes = pattern.getBytes(UTF_8);
        try {
            compiled = new org.joni.Regex(
                    bytes,
                    0,
                    bytes.length,
                    options(flags),
                    UTF8Encoding.INSTANCE,
                    org.joni.Syntax.PerlNG,
                    WarnCallback.NONE);
        } catch (JOniException | JCodingsException e) {
            throw new JqError("Regex failure: " + e.getMessage());
        }
        names = new JsonNode[compiled.numberOfCaptures() + 1];
        Arrays.fill(names, NullNode.instance);
        for (Iterator<NameEntry> entries = compiled.namedBackrefIterator(); entries.hasNext(); ) {
            NameEntry entry = entries.next();
            for (int group : entry.getBackRefs()) {
                names[group] =
                        TextNode.valueOf(new String(entry.name, entry.nameP, entry.nameEnd - entry.nameP, UTF_8));
            }
        }
    }

    private static int options(String flags) {
        int options = Option.CAPTURE_GROUP;
        for (int i = 0; i < flags.length(); i++) {
            options |= switch (flags.charAt(i)) {
                case 'g' -> Option.NONE;
                case 'i' -> Option.IGNORECASE;
                case 'x' -> Option.EXTEND;
                case 'n' -> Option.FIND_NOT_EMPTY;
                case 'm' -> Option.MULTILINE;
                case 's' -> Option.SINGLELINE;
                case 'p' -> Option.MULTILINE | Option.SINGLELINE;
                case 'l' -> Option.FIND_LONGEST;
                default -> throw new JqError(flags + " is not a valid modifier string");
            };
        }
        return options;
    }

    boolean test(byte[] text) {
        return !find(text, false).isEmpty();
    }

    /** The first match or, with the flag {@code g}, all. */
    List<Region> find(byte[] text) {
        return find(text, global);
    }

    List<Region> find(byte[] text, boolean all) {
        List<Region> matches = new ArrayList<>();
        Matcher matcher = compiled.matcher(text);
        int start = 0;
        while (start <= text.length
                && (all || matches.isEmpty())
                && matcher.search(start, text.length, Option.NONE) >= 0) {
            start = matcher.getEnd();
            boolean empty = matcher.getBegin() == start;
            if (!empty || !skipsEmpty) {
                matches.add(matcher.getEagerRegion().clone());
            }
            // After an empty match, the next search starts one character further.
            for (start += empty ? 1 : 0; start < text.length && isContinuation(text[start]); ) {
                start++;
            }
        }
        return matches;
    }

    static boolean isContinuation(byte b) {
        return (b & 0xC0) == 0x80;
    }

    int groups() {
        return names.length;
    }

    JsonNode name(int group) {
        return names[group];
    }
}
