package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** One rule of the {@code names} block, applied to one object. */
public interface Renaming {
    /**
     * The changed object, or null when it has nothing that the rule asks for.
     *
     * @throws DataException when a value would be overwritten
     */
    @Nullable
    JsonNode apply(JsonNode object);

    String describe();

    /** Renames one key, which keeps its position. */
    record OneKey(String oldName, String newName) implements Renaming {
        @Override
        public @Nullable JsonNode apply(JsonNode node) {
            JsonObject object = JsonObject.of(node);
            int index = object.indexOf(oldName);
            if (index < 0) {
                return null;
            }
            int taken = object.indexOf(newName);
            if (taken >= 0 && taken != index) {
                throw new DataException(Diagnostic.of("cannot rename \"" + oldName + "\": \"" + newName
                                + "\" is already there and holds " + Json.describe(object.value(taken)))
                        .withPointer("/" + Pointer.escape(newName))
                        .withHelp("rename or remove that field in an earlier rule"));
            }
            return index == taken ? node : object.withName(index, newName);
        }

        @Override
        public String describe() {
            return oldName + " to " + newName;
        }
    }
}
