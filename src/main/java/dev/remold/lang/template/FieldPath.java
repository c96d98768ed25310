package dev.remold.lang.template;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A way into a record: {@code a.b}, {@code a[0]}, {@code a[-1]}, {@code a[*].b} or {@code ['a.b']}, with or without
 * {@code $.} before it. A name on a list reaches into each item. Immutable.
 */
public final class FieldPath {
    private static final int ALL = Integer.MIN_VALUE;

    /** A name, or else an index or {@link #ALL}. */
    private record Move(@Nullable String name, int index) {
        int indexIn(JsonNode list) {
            return index < 0 ? list.size() + index : index;
        }
    }

    private final String text;
    private final Move[] moves;

    private FieldPath(String text, List<Move> moves) {
        this.text = text;
        this.moves = moves.toArray(new Move[0]);
    }

    /** Throws a {@link RuleException} for anything but the forms above. */
    public static FieldPath parse(String text) {
        List<Move> moves = new ArrayList<>();
        int at = text.equals("$") || text.startsWith("$.") || text.startsWith("$[") ? 1 : 0;
        while (at < text.length() || text.isEmpty()) {
            at += at > 0 && text.startsWith(".[", at) ? 1 : 0;
            at = text.startsWith("[", at) ? bracket(text, at, moves) : name(text, at, moves);
        }
        return new FieldPath(text, moves);
    }

    private static int name(String text, int at, List<Move> moves) {
        int start = at == 0 ? 0 : at + 1;
        int end = start;
        while (end < text.length() && text.charAt(end) != '.' && text.charAt(end) != '[') {
            end++;
        }
        if (end == start || (at > 0 && text.charAt(at) != '.')) {
            throw fault("expected a name, after a dot unless it comes first", text, at, end);
        }
        moves.add(new Move(Members.name(text.substring(start, end)), 0));
        return end;
    }

    private static int bracket(String text, int at, List<Move> moves) {
        String quote = text.startsWith("['", at) ? "'" : text.startsWith("[\"", at) ? "\"" : "";
        int start = at + 1 + quote.length();
        int end = text.indexOf(quote + "]", start);
        if (end < 0) {
            throw fault("this bracket is never closed", text, at, text.length());
        }
        String inside = text.substring(start, end);
        int index = Part.index(inside.substring(inside.startsWith("-") ? 1 : 0));
        if (!quote.isEmpty()) {
            moves.add(new Move(Members.name(inside), 0));
        } else if (inside.equals("*") || index >= 0) {
            moves.add(new Move(null, index < 0 ? ALL : inside.startsWith("-") ? -index : index));
        } else {
            throw fault("expected an index, * or a key in quotes", text, start, end);
        }
        return end + quote.length() + 1;
    }

    private static RuleException fault(String message, String text, int start, int end) {
        return new RuleException(Diagnostic.of("bad field path: " + message)
                .withExcerpt(text, start, end)
                .withHelp("write a.b, a[0], a[-1], a[*].b, or ['a.b'] for a key with a dot or a bracket"));
    }

    /** The value, or null when the path does not resolve. */
    public @Nullable JsonNode get(JsonNode record) {
        JsonNode value = record;
        for (int i = 0; i < moves.length && value != null; i++) {
            Move move = moves[i];
            if (move.name != null) {
                value = member(value, move.name);
            } else {
                value = !value.isArray() ? null : move.index == ALL ? value : value.get(move.indexIn(value));
            }
        }
        return value;
    }

    private static @Nullable JsonNode member(JsonNode value, String name) {
        if (!value.isArray()) {
            return value.get(name);
        }
        List<JsonNode> found = new ArrayList<>();
        for (JsonNode item : JsonArray.of(value).asList()) {
            JsonNode member = member(item, name);
            if (member != null) {
                found.add(member);
            }
        }
        return JsonArray.copyOf(found);
    }

    /** A record in which each value that the path reaches is changed. */
    public JsonNode update(JsonNode record, UnaryOperator<JsonNode> change) {
        return edit(record, 0, change, false);
    }

    /** A record with the value set, and the objects on the way made. Throws a {@link DataException} if it has no place. */
    public JsonNode set(JsonNode record, JsonNode value) {
        return edit(record, 0, old -> value, true);
    }

    private JsonNode edit(JsonNode value, int step, UnaryOperator<JsonNode> change, boolean creates) {
        if (step == moves.length) {
            return change.apply(value);
        }
        Move move = moves[step];
        if (value.isArray() && (move.name != null || move.index == ALL)) {
            JsonNode[] items = JsonArray.of(value).toArray();
            for (int i = 0; i < items.length; i++) {
                items[i] = edit(items[i], move.name == null ? step + 1 : step, change, creates);
            }
            return JsonArray.wrap(items);
        }
        if (move.name != null && (value.isObject() || (creates && value.isNull()))) {
            JsonNode parent = value.isObject() ? value : JsonObject.empty();
            JsonNode old = parent.get(move.name);
            return old == null && !creates
                    ? value
                    : Members.with(
                            parent, move.name, edit(old == null ? JsonObject.empty() : old, step + 1, change, creates));
        }
        JsonNode item = move.name == null && value.isArray() ? value.get(move.indexIn(value)) : null;
        if (item != null) {
            return JsonArray.of(value).with(move.indexIn(value), edit(item, step + 1, change, creates));
        }
        if (creates) {
            throw new DataException(
                    "cannot set " + text + ": " + Json.describe(value) + " is in the way",
                    "a name needs an object, and an index a list with that item");
        }
        return value;
    }

    @Override
    public String toString() {
        return text;
    }
}
