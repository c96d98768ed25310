package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.FieldEdit;
import dev.remold.json.FieldTree;
import dev.remold.json.Patch;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs in place of a step that only edits fields. The first of a run of these makes a {@link Patch} of the record, and
 * each changes that in place. Whatever a patch cannot do is left to the step itself.
 */
final class PatchStep implements Step.PerRecord {
    private final Step.PerRecord step;
    private final FieldEdit[] edits;

    /** The number of each edit's field. */
    private final int[] fields;

    private final boolean passesUnmatched;

    /** Null for all but the first of a run. */
    private final @Nullable FieldTree tree;

    /** Whether a step of another kind comes next. Only an output gains from getting the patch. */
    private final boolean settles;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Joined(Step step, List<FieldEdit> edits, int[] fields) {}

    private PatchStep(Joined joined, @Nullable FieldTree tree, boolean settles) {
        this.step = (Step.PerRecord) joined.step;
        this.edits = joined.edits.toArray(new FieldEdit[0]);
        this.fields = joined.fields;
        this.passesUnmatched = ((FieldEdit.Source) step).passesUnmatched();
        this.tree = tree;
        this.settles = settles;
    }

    /** What to run for each stage that works record by record; null for the others. */
    static Step.@Nullable PerRecord[] fuse(List<Stage> stages) {
        Step.@Nullable PerRecord[] steps = new Step.PerRecord[stages.size()];
        int from = 0;
        while (from < steps.length) {
            FieldTree tree = new FieldTree();
            List<Joined> run = join(stages.subList(from, steps.length), tree);
            int end = from + run.size();
            if (run.isEmpty() || (run.size() == 1 && run.get(0).fields.length == 1)) {
                steps[from] = stages.get(from).step() instanceof Step.PerRecord step ? step : null;
                from++;
                continue;
            }
            for (int i = from; i < end; i++) {
                steps[i] =
                        new PatchStep(run.get(i - from), i == from ? tree : null, i == end - 1 && end < steps.length);
            }
            from = end;
        }
        return steps;
    }

    /** As many of the first stages as can share a patch. */
    private static List<Joined> join(List<Stage> stages, FieldTree tree) {
        List<Joined> run = new ArrayList<>();
        for (Stage stage : stages) {
            List<FieldEdit> edits = stage.step() instanceof FieldEdit.Source source ? source.fieldEdits() : List.of();
            int[] fields = tree.add(edits);
            if (fields.length == 0) {
                break;
            }
            run.add(new Joined(stage.step(), edits, fields));
        }
        return run;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        Patch patch = tree != null ? tree.patch(record) : record instanceof Patch begun ? begun : null;
        Patch edited = patch == null ? null : edits.length == 1 ? editOne(patch, output) : editAll(patch, output);
        if (edited != null) {
            output.emit(settles ? Patch.settle(edited) : edited);
        } else {
            step.apply(Patch.settle(record), output);
        }
    }

    private @Nullable Patch editOne(Patch patch, Output output) {
        if (patch.hasField(fields[0])) {
            return patch.apply(edits[0], fields[0], output) ? patch : null;
        }
        if (passesUnmatched) {
            output.count(Output.Event.UNMATCHED);
        }
        return passesUnmatched ? patch : null;
    }

    /** Leaves the step's input as it was, in case a later edit cannot be made. */
    private @Nullable Patch editAll(Patch patch, Output output) {
        for (int field : fields) {
            if (!patch.hasField(field)) {
                return null;
            }
        }
        Patch edited = tree != null ? patch : patch.copy();
        for (int i = 0; i < edits.length; i++) {
            if (!edited.apply(edits[i], fields[i], output)) {
                return null;
            }
        }
        return edited;
    }

    @Override
    public JsonNode applyToDocument(JsonNode document) {
        return step.applyToDocument(document);
    }

    @Override
    public String describe() {
        return step.describe();
    }
}
