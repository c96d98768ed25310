package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** {@code map} and {@code filter}. */
final class Loop implements Template {
    /** Named for the parameter that holds the body. */
    private enum Form {
        ITEM,
        ITEMS,
        COND,
        VALUE
    }

    private final Site site;
    private final Level level;
    private final Form form;
    private final Template key;
    private final Template body;

    Loop(Site site) {
        this.site = site;
        this.level = new Level(site.level(), true);
        this.form = site.has("item")
                ? Form.ITEM
                : site.has("items") ? Form.ITEMS : site.has("cond") ? Form.COND : Form.VALUE;
        Site inner = site.in(level);
        this.key = inner.at("key").compile();
        this.body = form == Form.ITEMS
                ? inner.at("items").compileArray()
                : inner.at(form.name().toLowerCase(Locale.ROOT)).compile();
    }

    /** Whether an array gives an array, with no need for more than one element at a time. */
    boolean streams() {
        return form != Form.VALUE && !level.readsParent;
    }

    boolean readsIndex() {
        return level.readsIndex;
    }

    String name() {
        return form == Form.COND ? "filter" : "map";
    }

    @Override
    public JsonNode evaluate(Scope scope) {
        JsonNode container = scope.current;
        if (!container.isContainerNode()) {
            throw site.locate(Values.mismatch("an array or an object", container));
        }
        JsonObject object = container.isObject() ? JsonObject.of(container) : null;
        JsonArray values = object == null ? JsonArray.of(container) : object.valueArray();
        if (form == Form.VALUE || (form == Form.COND && object != null)) {
            JsonObject.Builder members = JsonObject.builder();
            for (int i = 0; i < values.size(); i++) {
                addMember(scope.turn(values.value(i), i, object == null ? null : object.name(i)), members);
            }
            return members.build();
        }
        List<JsonNode> results = new ArrayList<>(values.size());
        Consumer<JsonNode> add = results::add;
        for (int i = 0; i < values.size(); i++) {
            emit(scope.turn(values.value(i), i, object == null ? null : object.name(i)), add);
        }
        return JsonArray.copyOf(results);
    }

    /** Gives the elements that one turn adds to the resulting array. */
    void emit(Scope turn, Consumer<JsonNode> output) {
        JsonNode result = body.evaluate(turn);
        if (form == Form.COND) {
            if (Values.isTruthy(result)) {
                output.accept(turn.current);
            }
        } else if (form == Form.ITEM) {
            emitContent(result, output);
        } else if (result.isArray()) {
            JsonArray.of(result).asList().forEach(each -> emitContent(each, output));
        } else {
            throw site.locate(Values.mismatch("an array from items", result));
        }
    }

    private static void emitContent(JsonNode value, Consumer<JsonNode> output) {
        if (!value.isMissingNode()) {
            output.accept(value);
        }
    }

    private void addMember(Scope turn, JsonObject.Builder members) {
        if (form != Form.COND) {
            try {
                Builders.put(members, key.evaluate(turn), body.evaluate(turn));
            } catch (DataException e) {
                throw site.locate(e);
            }
        } else if (Values.isTruthy(body.evaluate(turn))) {
            members.add(turn.key().textValue(), turn.current);
        }
    }
}
