package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Children;
import dev.remold.json.Pointer;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pointer with wildcards: {@code *} is any member or element, and {@code **} any number of levels, none included.
 * {@code ~2} is a star in a key. Immutable.
 *
 * <p>A walk tracks all the steps that it may be at as the bits of one number, so each value is visited once, however
 * many ways there are to match it.
 */
public final class Selection {
    private static final int MAX_STEPS = 62;

    private final String text;
    private final String[] written;
    /** The key of each step that is no wildcard. */
    private final String[] names;

    private long anyChild;
    private long anyDepth;
    private final long end;
    /** A key without which nothing matches, or empty. */
    private final String lastKey;

    private Selection(String text, String[] written) {
        this.text = text;
        this.written = written;
        this.names = new String[written.length];
        this.end = 1L << written.length;
        for (int i = 0; i < written.length; i++) {
            anyChild |= written[i].equals("*") ? 1L << i : 0;
            anyDepth |= written[i].equals("**") ? 1L << i : 0;
            names[i] = written[i].replace("~2", "*").replace("~1", "/").replace("~0", "~");
        }
        String last = written.length == 0 ? "" : names[written.length - 1];
        this.lastKey = anyDepth == 0 || last.matches("[0-9*]*") ? "" : last;
    }

    /** Throws a {@link RuleException} for a bad pattern. */
    public static Selection parse(String text) {
        Pointer.parse(text.replace("~2", "~0"));
        String[] written = text.isEmpty() ? new String[0] : text.substring(1).split("/", -1);
        if (written.length > MAX_STEPS) {
            throw new RuleException(Diagnostic.of("a pattern has at most " + MAX_STEPS + " steps")
                    .withHelp("let ** stand for some"));
        }
        for (String step : written) {
            if (step.contains("*") && !step.equals("*") && !step.equals("**")) {
                throw new RuleException(Diagnostic.of("a wildcard is a whole step: * or **")
                        .withExcerpt(text, text.indexOf(step), text.indexOf(step) + step.length())
                        .withHelp("write ~2 for a \"*\" in a key"));
            }
        }
        return new Selection(text, written);
    }

    /** The one place that a pointer leads to. */
    public static Selection of(Pointer pointer) {
        return parse(pointer.toString().replace("*", "~2"));
    }

    /** The pattern up to its last wildcard. */
    Selection head() {
        String[] steps = Arrays.copyOf(written, headLength());
        return new Selection(steps.length == 0 ? "" : "/" + String.join("/", steps), steps);
    }

    /** The keys after the last wildcard. */
    List<String> tail() {
        return List.of(names).subList(headLength(), names.length);
    }

    private int headLength() {
        return Long.SIZE - Long.numberOfLeadingZeros(anyChild | anyDepth);
    }

    /** Whether the last step is {@code **}, which matches containers as well as all that is in them. */
    boolean endsAtAnyDepth() {
        return (anyDepth << 1 & end) != 0;
    }

    /**
     * Changes each match, innermost first. Failures gain the match's pointer.
     *
     * @param change gives null for a value that it does not count as a match
     * @return null when nothing matched
     */
    @Nullable
    JsonNode update(JsonNode root, Change change) {
        Walk walk = new Walk(change);
        JsonNode result = walk.visit(root, 1, 0);
        return walk.matched ? result : null;
    }

    @FunctionalInterface
    interface Change {
        @Nullable
        JsonNode apply(JsonNode match);
    }

    private final class Walk {
        private final Change change;
        boolean matched;

        Walk(Change change) {
            this.change = change;
        }

        JsonNode visit(JsonNode value, long arrived, int level) {
            long states = skippingEmptyDepths(arrived);
            boolean descends = states != end
                    && (lastKey.isEmpty() ? value.isContainerNode() : Children.mayHoldKey(value, lastKey, level));
            JsonNode inner = !descends
                    ? value
                    : Children.map(value, (child, name, index) -> {
                        long next = advance(states, name, index);
                        return next == 0 ? child : visit(child, next, level + 1);
                    });
            JsonNode changed = (states & end) == 0 ? null : change.apply(inner);
            matched |= changed != null;
            return changed == null ? inner : changed;
        }
    }

    private long skippingEmptyDepths(long states) {
        long more = states | (states & anyDepth) << 1;
        return more == states ? states : skippingEmptyDepths(more);
    }

    private long advance(long states, @Nullable String name, int index) {
        long next = (states & anyDepth) | (states & anyChild) << 1;
        for (long keys = states & ~(anyDepth | anyChild | end); keys != 0; keys &= keys - 1) {
            int step = Long.numberOfTrailingZeros(keys);
            next |= names[step].equals(name == null ? Integer.toString(index) : name) ? 2L << step : 0;
        }
        return next;
    }

    @Override
    public String toString() {
        return text;
    }
}
