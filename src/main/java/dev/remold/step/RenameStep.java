package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.FieldEdit;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies a renaming to the record, or to each object in it that a pattern matches. */
public final class RenameStep extends BucketStep implements FieldEdit.Source {
    private final Renaming renaming;
    private final @Nullable Selection within;

    public RenameStep(Renaming renaming, @Nullable Selection within) {
        this.renaming = renaming;
        this.within = within;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        if (within != null) {
            emit(record, within.update(record, value -> value.isObject() ? renaming.apply(value) : null), output);
        } else if (record.isObject()) {
            emit(record, renaming.apply(record), output);
        } else {
            throw new DataException(
                    "expected an object to rename a field in, found " + Json.describe(record),
                    "drop such records in a pre rule, for instance with the jq expression map(objects)");
        }
    }

    @Override
    public List<FieldEdit> fieldEdits() {
        return within == null && renaming instanceof Renaming.OneKey key
                ? List.of(new FieldEdit.Rename(List.of(key.oldName()), key.newName()))
                : List.of();
    }

    @Override
    public boolean passesUnmatched() {
        return true;
    }

    @Override
    public String describe() {
        return "rename " + renaming.describe() + (within == null ? "" : " in " + within);
    }
}
