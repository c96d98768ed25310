package dev.remold.run;

import dev.remold.io.Limits;
import dev.remold.json.Demand;
import dev.remold.lang.Piece;
import dev.remold.spi.Step;
import dev.remold.step.StreamStep;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stages of one collection's rules, and how they group into passes over the records. Immutable. */
public final class Plan {
    private final List<Stage> stages;

    private final String address;

    /** What runs for each stage that works record by record. */
    final Step.@Nullable PerRecord[] perRecord;

    public Plan(List<Stage> stages) {
        this(stages, "");
    }

    public Plan(List<Stage> stages, String address) {
        this.stages = List.copyOf(stages);
        this.address = address;
        this.perRecord = PatchStep.fuse(this.stages);
    }

    /** The collection's address, or empty. */
    public String address() {
        return address;
    }

    /** What each stage does. */
    public List<String> steps() {
        return stages.stream().map(stage -> stage.step().describe().strip()).toList();
    }

    /** Whether each result of the stages from {@code from} on comes out with the record that it stems from. */
    public boolean isRecordByRecord(int from) {
        return stages.stream().skip(from).allMatch(stage -> stage.step() instanceof Step.PerRecord);
    }

    public List<Stage> stages() {
        return stages;
    }

    /** The limits to read with. Records that wait long for a record-stream transform are costly garbage. */
    public Limits limits(Limits given) {
        for (Stage stage : stages) {
            if (stage.step() instanceof StreamStep) {
                return given.withBatchBytes(Math.min(given.batchBytes(), StreamStep.BATCH_BYTES));
            }
        }
        return given;
    }

    /** The members that the plan starts by taking, through which a reader can stream. */
    public List<String> leadingPath() {
        List<String> path = new ArrayList<>();
        while (path.size() < stages.size() && stages.get(path.size()).step() instanceof Step.Member member) {
            path.add(member.name());
        }
        return path;
    }

    /** The end of the stages from {@code from} on that fuse into one pass. */
    int streamingEnd(int from) {
        int end = from;
        while (end < stages.size() && stages.get(end).streams()) {
            end++;
        }
        return end;
    }

    int bucketEnd(int from) {
        int end = from;
        while (end < stages.size() && stages.get(end).inBucket()) {
            end++;
        }
        return end;
    }

    /** What the later stages read of each record that the reordering stage at this index takes. */
    Demand keptBy(int index) {
        Demand demand = Demand.ALL;
        try {
            for (int i = stages.size() - 1; i > index; i--) {
                demand = stages.get(i).step() instanceof Piece.Planned planned ? planned.reads(demand) : Demand.ALL;
            }
        } catch (StackOverflowError tooDeepToTell) {
            return Demand.ALL;
        }
        boolean groups =
                stages.get(index).step() instanceof Step.Sorting step && step.kind() == Step.Sorting.Kind.GROUP;
        return groups ? demand.element().element() : demand.element();
    }

    /** Says for each step what it needs in memory, and why. */
    public String explain() {
        StringBuilder text = new StringBuilder();
        int leading = leadingPath().size();
        String holder = "";
        for (int i = 0; i < stages.size(); i++) {
            Stage stage = stages.get(i);
            Step step = stage.step();
            if (i == 0 || !stages.get(i - 1).rule().equals(stage.rule())) {
                text.append(stage.label()).append('\n');
            }
            text.append("  ")
                    .append(step.describe().strip().replaceAll("\\s*\\n\\s*", " "))
                    .append('\n');
            text.append("    ")
                    .append(i < leading ? "streams: the reader goes straight to this member" : needs(step))
                    .append('\n');
            if (stage.reorders() && keptBy(i).prunes()) {
                List<String> kept = keptBy(i).pointers();
                text.append(kept.isEmpty() ? "    keeps no field" : "    keeps only " + String.join(", ", kept))
                        .append(" of each record, unless --rejects is given\n");
            }
            if (holder.isEmpty()
                    && (step instanceof Step.Whole || (step instanceof Step.Fold<?> fold && fold.holdsRecords()))) {
                holder = stage.rule();
            }
        }
        if (holder.isEmpty() && stages.stream().anyMatch(stage -> accumulates(stage.step()))) {
            return text + "Memory grows only with the results that are folded.\n";
        }
        if (!holder.isEmpty()) {
            return text + "Memory grows with the records that reach " + holder + ".\n";
        }
        return text
                + (stages.stream().anyMatch(Stage::reorders)
                        ? "An array of records runs in bounded memory: what does not fit waits in --tmp-dir.\n"
                        : "An array of records runs in constant memory, whatever its size.\n");
    }

    private static boolean accumulates(Step step) {
        return step instanceof Piece.Planned planned && planned.accumulates();
    }

    private static String needs(Step step) {
        if (accumulates(step)) {
            return "folds in order: it keeps only the result, which must fit in memory";
        }
        if (step instanceof Step.Sorting) {
            return "sorts: in memory while the records fit, and else on disk";
        }
        if (step instanceof Step.Positional) {
            return "waits for the last record: in memory while the records fit, and else on disk";
        }
        if (step instanceof Step.Fold<?> fold) {
            return fold.holdsRecords()
                    ? "holds the collection: no part of its result is known before the last record"
                    : "folds: it keeps only a running result";
        }
        if (step instanceof Step.Whole) {
            return "holds the collection: it is not of a form that is known to work record by record";
        }
        return step instanceof Step.Member
                ? "takes a member of the value before it"
                : step instanceof Step.Ordered
                        ? "streams in order: it depends on the records before"
                        : "streams on all threads: it needs one record at a time";
    }
}
