package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** {@code accumulate}: gathers each run of records with the same key into one record. */
final class Accumulate implements Step.Ordered.Pass {
    private final GroupKey key;
    private final String[] names;
    private final List<JsonNode> group = new ArrayList<>();
    private String current = "";

    private Accumulate(GroupKey key, String dest) {
        this.key = key;
        this.names = new String[] {key.field(), dest};
    }

    static Step compile(Options options) {
        GroupKey key = new GroupKey(options.name("field"));
        String dest = options.name("dest");
        if (dest.equals(key.field())) {
            throw options.mistake("dest", "the records would replace their key", "choose a dest other than the field");
        }
        return new OrderedStep("accumulate by " + key.field(), false, () -> new Accumulate(key, dest));
    }

    @Override
    public void accept(JsonNode record, Output output) {
        ObjectStep.guard(record, output, this::add);
    }

    private void add(JsonNode record, Output output) {
        String next = key.of(record);
        if (!next.equals(current)) {
            finish(output);
            current = next;
        }
        group.add(record);
    }

    @Override
    public void finish(Output output) {
        if (!group.isEmpty()) {
            output.emitHeld(JsonObject.wrap(
                    names, new JsonNode[] {group.get(0).path(key.field()), JsonArray.copyOf(group)}));
            group.clear();
        }
    }
}
