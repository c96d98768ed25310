package dev.remold.run;

import dev.remold.spi.Output;
import dev.remold.step.ErrorLog;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a run of a plan did, or one {@link Share} of it. */
public final class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    private final @Nullable Counts[] stages;
    int from;
    long read;
    long written;
    private long rejected;

    Tally(Plan plan) {
        stages = new Counts[plan.stages().size()];
    }

    /** The total of the shares of each phase, which are in the order of the input. */
    public static Tally sum(Plan plan, List<List<Tally>> phases) {
        Tally total = new Tally(plan);
        total.from = phases.get(0).stream().mapToInt(Tally::from).min().orElse(0);
        total.read = phases.get(0).stream().mapToLong(Tally::read).sum();
        total.written =
                phases.get(phases.size() - 1).stream().mapToLong(Tally::written).sum();
        List<Tally> all = phases.stream().flatMap(List::stream).toList();
        total.rejected = all.stream().mapToLong(Tally::rejected).sum();
        for (int stage = 0; stage < total.stages.length; stage++) {
            Counts sum = total.of(stage);
            ErrorLog log = new ErrorLog();
            for (Tally tally : all) {
                Counts counts = tally.of(stage);
                sum.add(counts);
                sum.rejected += counts.rejected;
                counts.errors.forEach((field, messages) -> messages.forEach(message -> log.add(field, message)));
            }
            sum.errors = log.messages();
        }
        return total;
    }

    /** The same consumer, whose rejects are counted here. */
    Consumer<Reject> counting(Consumer<Reject> rejects) {
        return reject -> {
            rejects.accept(reject);
            rejected++;
            if (reject.stage() >= 0) {
                of(reject.stage()).rejected++;
            }
        };
    }

    /** What the stage at this index of the plan did. */
    public Counts of(int stage) {
        Counts counts = stages[stage];
        if (counts == null) {
            counts = new Counts();
            stages[stage] = counts;
        }
        return counts;
    }

    /** How often the stages from {@code first} through {@code last} counted an event. */
    public long events(int first, int last, Output.Event event) {
        return total(first, last, each -> each.of(event));
    }

    /** The sum of a count over the stages from {@code first} through {@code last}. */
    public long total(int first, int last, ToLongFunction<Counts> count) {
        long total = 0;
        for (int i = first; i <= last; i++) {
            total += count.applyAsLong(of(i));
        }
        return total;
    }

    /** The first stage that ran. The reader took those before it. */
    public int from() {
        return from;
    }

    /** The records of the input; a document that is not an array counts as one. */
    public long read() {
        return read;
    }

    public long written() {
        return written;
    }

    public long rejected() {
        return rejected;
    }
}
