package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Excerpt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked path of Jayway's dialect.
 *
 * @param function the call that ends the path
 */
record JaywayPath(List<Part> parts, @Nullable Call function) {
    enum Kind {
        KEY,
        /** Several keys: merged into one object at the end of a path, and visited in turn elsewhere. */
        KEYS,
        INDEX,
        /** Several indexes, or a slice. */
        ELEMENTS,
        WILDCARD,
        FILTER
    }

    /**
     * One step of a path.
     *
     * @param selector the brackets and what they hold, spelt as Jayway reads reliably
     * @param shortcut for a filter
     */
    record Part(Kind kind, boolean descends, String selector, Shortcut shortcut) {
        Part(Kind kind, boolean descends, String selector) {
            this(kind, descends, selector, Shortcut.NONE);
        }

        /** Of a {@link Kind#KEY}. */
        String key() {
            return JaywayParser.unquoted(selector.substring(1, selector.length() - 1));
        }
    }

    /** A function and its arguments, which are either paths from the root or constants. */
    record Call(String name, List<Argument> arguments, Excerpt place) {}

    record Argument(@Nullable JaywayPath path, JsonNode constant) {}

    /** Whether the parts lead to one value at most. */
    boolean isDefinite() {
        for (int i = 0; i < parts.size(); i++) {
            Kind kind = parts.get(i).kind();
            boolean single = kind == Kind.KEY || kind == Kind.INDEX || (kind == Kind.KEYS && i == parts.size() - 1);
            if (!single || parts.get(i).descends()) {
                return false;
            }
        }
        return true;
    }

    /** The keys from this part on, or null if the path does anything else there. */
    @Nullable
    List<String> keysFrom(int start) {
        List<Part> rest = parts.subList(start, parts.size());
        return function == null && rest.stream().allMatch(part -> part.kind() == Kind.KEY && !part.descends())
                ? rest.stream().map(Part::key).toList()
                : null;
    }

    boolean startsWithDescent() {
        return !parts.isEmpty() && parts.get(0).descends();
    }

    String describe() {
        return spelt('$').replaceAll("(?<!\\.)\\.\\[", "[") + (function == null ? "" : "." + function.name() + "()");
    }

    /** The parts after {@code root}. Jayway needs the dots to keep brackets apart inside a filter. */
    String spelt(char root) {
        StringBuilder text = new StringBuilder().append(root);
        for (Part part : parts) {
            text.append(part.descends() ? ".." : ".").append(part.selector());
        }
        return text.toString();
    }
}
