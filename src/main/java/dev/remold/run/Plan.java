package dev.remold.run;

import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** The stages of one collection's rules, and how they group into passes over the records. Immutable. */
public final class Plan {
    private final List<Stage> stages;

    private final String address;

    public Plan(List<Stage> stages) {
        this(stages, "");
    }

    public Plan(List<Stage> stages, String address) {
        this.stages = List.copyOf(stages);
        this.address = address;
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
            if (holder.isEmpty()
                    && (step instanceof Step.Whole || (step instanceof Step.Fold<?> fold && fold.holdsRecords()))) {
                holder = stage.rule();
            }
        }
        return text.append(
                        holder.isEmpty()
                                ? "An array of records runs in constant memory, whatever its size.\n"
                                : "Memory grows with the records that reach " + holder + ".\n")
                .toString();
    }

    private static String needs(Step step) {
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
