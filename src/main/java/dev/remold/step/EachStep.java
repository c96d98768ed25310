package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Output;

/** Replaces every value that a pattern matches. A last {@code **} stands for the values that are not containers. */
public final class EachStep extends BucketStep {
    private final Selection selection;
    private final Conversion conversion;

    public EachStep(Selection selection, Conversion conversion) {
        this.selection = selection;
        this.conversion = conversion;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        boolean scalarsOnly = selection.endsAtAnyDepth();
        Selection.Change change =
                value -> scalarsOnly && value.isContainerNode() ? null : conversion.apply(value, output);
        emit(record, selection.update(record, change), output);
    }

    @Override
    public String describe() {
        return "replace each " + selection;
    }
}
