package dev.remold.run;

import dev.remold.spi.Output;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one stage did. Each worker has its own, and they are added up at the end. */
@SuppressWarnings("EnumOrdinal") // The ordinals index an array and never leave this class.
public final class Counts implements Serializable {
    private static final long serialVersionUID = 1;

    long in;
    long out;
    long filtered;
    long rejected;
    final PrunedFields pruned = new PrunedFields();
    private long @Nullable [] events;

    Map<String, Set<String>> errors = Map.of();

    public Map<String, Set<String>> errors() {
        return errors;
    }

    public long in() {
        return in;
    }

    public long out() {
        return out;
    }

    /** The records for which a record-by-record stage gave nothing. */
    public long filtered() {
        return filtered;
    }

    public long rejected() {
        return rejected;
    }

    /** How often each field was removed. */
    public Map<String, Long> pruned() {
        return pruned.toMap();
    }

    long of(Output.Event event) {
        return events == null ? 0 : events[event.ordinal()];
    }

    void count(Output.Event event, long times) {
        if (events == null) {
            events = new long[Output.Event.values().length];
        }
        events[event.ordinal()] += times;
    }

    void add(Counts other) {
        in += other.in;
        out += other.out;
        filtered += other.filtered;
        pruned.add(other.pruned);
        if (other.events != null) {
            for (Output.Event event : Output.Event.values()) {
                count(event, other.of(event));
            }
        }
    }
}
