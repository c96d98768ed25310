package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;

/** Renames one top-level key, which keeps its position. */
public final class RenameStep extends BucketStep {
    private final String oldName;
    private final String newName;

    public RenameStep(String oldName, String newName) {
        this.oldName = oldName;
        this.newName = newName;
    }

    @Override
    public void apply(JsonNode record, Output output) {
        if (!record.isObject()) {
            throw new DataException(
                    "expected an object to rename a field in, found " + Json.describe(record),
                    "drop such records in a pre rule, for instance with the jq expression map(objects)");
        }
        JsonObject object = JsonObject.of(record);
        int index = object.indexOf(oldName);
        int taken = index < 0 ? -1 : object.indexOf(newName);
        if (index < 0) {
            output.count(Output.Event.UNMATCHED);
        } else if (taken >= 0 && taken != index) {
            throw new DataException(Diagnostic.of("cannot rename \"" + oldName + "\": \"" + newName
                            + "\" is already there and holds " + Json.describe(object.value(taken)))
                    .withPointer("/" + Pointer.escape(newName))
                    .withHelp("rename or remove that field in an earlier rule"));
        }
        output.emit(index == taken ? record : object.withName(index, newName));
    }

    @Override
    public String describe() {
        return "rename " + oldName + " to " + newName;
    }
}
