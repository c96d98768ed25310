package dev.remold.run;

import static java.util.Objects.requireNonNull;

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
 * Runs in place of a step that edits one field, when its neighbours do too: the first makes a {@link Patch} of the
 * record, and each changes that in place. Whatever a patch cannot do is left to the step itself.
 */
final class PatchStep implements Step.PerRecord {
    private final Step.PerRecord step;
    private final int field;

    /** Null for a renaming. */
    private final FieldEdit.@Nullable Change change;

    private final boolean passesAbsent;

    /** Null for all but the first of a run. */
    private final @Nullable FieldTree tree;

    /** Whether a step of another kind comes next. Only an output gains from getting the patch. */
    private final boolean settles;

    private PatchStep(Step step, int field, @Nullable FieldTree tree, boolean settles) {
        FieldEdit edit = requireNonNull(editOf(step));
        this.step = (Step.PerRecord) step;
        this.field = field;
        this.change = edit instanceof FieldEdit.Replace replace ? replace.change() : null;
        this.passesAbsent = !(edit instanceof FieldEdit.Replace replace) || replace.passesAbsent();
        this.tree = tree;
        this.settles = settles;
    }

    /** What to run for each stage that works record by record; null for the others. */
    static Step.@Nullable PerRecord[] fuse(List<Stage> stages) {
        Step.@Nullable PerRecord[] steps = new Step.PerRecord[stages.size()];
        int from = 0;
        while (from < steps.length) {
            FieldTree tree = new FieldTree();
            List<Integer> fields = joining(stages.subList(from, steps.length), tree);
            if (fields.size() < 2) {
                steps[from] = stages.get(from).step() instanceof Step.PerRecord step ? step : null;
                from++;
                continue;
            }
            int end = from + fields.size();
            for (int i = from; i < end; i++) {
                steps[i] = new PatchStep(
                        stages.get(i).step(),
                        fields.get(i - from),
                        i == from ? tree : null,
                        i == end - 1 && end < steps.length);
            }
            from = end;
        }
        return steps;
    }

    /** The fields of as many of the first stages as can share a patch. */
    private static List<Integer> joining(List<Stage> stages, FieldTree tree) {
        List<Integer> fields = new ArrayList<>();
        for (Stage stage : stages) {
            FieldEdit edit = editOf(stage.step());
            int field = edit == null ? FieldTree.APART : tree.add(edit);
            if (field == FieldTree.APART) {
                break;
            }
            fields.add(field);
        }
        return fields;
    }

    private static @Nullable FieldEdit editOf(Step step) {
        return step instanceof FieldEdit.Source source ? source.fieldEdit() : null;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        Patch patch = tree != null ? tree.patch(record) : record instanceof Patch begun ? begun : null;
        if (patch != null && edit(patch, output)) {
            output.emit(settles ? Patch.settle(patch) : patch);
        } else {
            step.apply(Patch.settle(record), output);
        }
    }

    private boolean edit(Patch patch, Output output) {
        if (!patch.hasField(field)) {
            if (passesAbsent) {
                output.count(Output.Event.UNMATCHED);
            }
            return passesAbsent;
        }
        if (change == null) {
            patch.rename(field);
            return true;
        }
        JsonNode value = change.apply(patch.value(field), output);
        if (value != null) {
            patch.replace(field, value);
        }
        return value != null;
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
