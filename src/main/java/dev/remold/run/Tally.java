package dev.remold.run;

import dev.remold.step.ErrorLog;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one {@link Share} did, to be sent to where all are added up. */
public final class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<Integer, Counts> stages = new HashMap<>();
    int from;
    long read;
    long written;
    long rejected;

    Counts of(int stage) {
        return stages.computeIfAbsent(stage, unused -> new Counts());
    }

    /** The first stage that it ran. */
    public int from() {
        return from;
    }

    public long read() {
        return read;
    }

    public long written() {
        return written;
    }

    public long rejected() {
        return rejected;
    }

    /** Adds tallies, in the order of the input, to the counts of an execution of the same plan. */
    public static void addUp(List<Tally> tallies, Execution total) {
        Map<Integer, ErrorLog> errors = new HashMap<>();
        for (Tally tally : tallies) {
            tally.stages.forEach((stage, counts) -> {
                Counts sum = total.counts(stage);
                sum.add(counts);
                sum.rejected += counts.rejected;
                ErrorLog log = errors.computeIfAbsent(stage, unused -> new ErrorLog());
                counts.errors.forEach((field, messages) -> messages.forEach(message -> log.add(field, message)));
                sum.errors = log.messages();
            });
        }
    }
}
