package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.Members;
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
        public OneKey {
            oldName = Members.name(oldName);
            newName = Members.name(newName);
        }

        @Override
        public @Nullable JsonNode apply(JsonNode object) {
            JsonNode value = object.get(oldName);
            if (value == null) {
                return null;
            }
            JsonNode taken = object.get(newName);
            if (taken != null && !oldName.equals(newName)) {
                throw new DataException(Diagnostic.of("cannot rename \"" + oldName + "\": \"" + newName
                                + "\" is already there and holds " + Json.describe(taken))
                        .withPointer("/" + Pointer.escape(newName))
                        .withHelp("rename or remove that field in an earlier rule"));
            }
            return Members.renamed(object, oldName, newName, value);
        }

        @Override
        public String describe() {
            return oldName + " to " + newName;
        }
    }
}
