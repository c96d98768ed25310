package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Renames every key of an object by a function. Two keys that end up alike are an error. */
public final class Respelling implements Renaming {
    private final String description;
    private final NameCache<String> spellings;
    private final boolean matchesAll;

    /** With {@code matchesAll}, an object whose keys all stay is no hint of a mistake in the rule. */
    public Respelling(String description, UnaryOperator<String> spelling, boolean matchesAll) {
        this.matchesAll = matchesAll;
        this.description = description;
        this.spellings = new NameCache<>(spelling);
    }

    @Override
    public @Nullable JsonNode apply(JsonNode node) {
        JsonObject object = JsonObject.of(node);
        int kept = 0;
        while (kept < object.size() && spellings.get(object.name(kept)).equals(object.name(kept))) {
            kept++;
        }
        if (kept == object.size()) {
            return matchesAll ? node : null;
        }
        JsonObject.Builder members = JsonObject.builder();
        for (int i = 0; i < object.size(); i++) {
            members.put(i < kept ? object.name(i) : spellings.get(object.name(i)), object.value(i));
        }
        JsonObject renamed = members.build();
        if (renamed.size() < object.size()) {
            throw collision(object);
        }
        return renamed;
    }

    private DataException collision(JsonObject object) {
        Map<String, String> origins = new HashMap<>();
        for (int i = 0; ; i++) {
            String name = object.name(i);
            String other = origins.put(spellings.get(name), name);
            if (other != null) {
                return new DataException(Diagnostic.of("the keys \"" + other + "\" and \"" + name
                                + "\" would both become \"" + spellings.get(name) + "\"")
                        .withPointer("/" + Pointer.escape(name))
                        .withHelp("rename or remove one of them in an earlier rule"));
            }
        }
    }

    @Override
    public String describe() {
        return description;
    }
}
