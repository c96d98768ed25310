package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.template.Template;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import dev.remold.spill.Scratch;
import dev.remold.spill.TextMap;
import org.jspecify.annotations.Nullable;

/** {@code distinct}: keeps the first record of each key. The keys that do not fit memory are on disk. */
final class Distinct implements Step.Ordered.Pass {
    private final Template key;
    private @Nullable TextMap seen;

    private Distinct(Template key) {
        this.key = key;
    }

    static Step compile(Options options) {
        Template key = options.template("value");
        if (!key.usesRow()) {
            throw options.mistake(
                    "value", "this is the same for all records, so only one would be kept", "write {{row.name}}");
        }
        return new OrderedStep("distinct " + options.text("value"), false, () -> new Distinct(key));
    }

    @Override
    public void accept(JsonNode record, Output output) {
        ObjectStep.guard(record, output, this::pass);
    }

    private void pass(JsonNode record, Output output) {
        if (seen == null) {
            seen = new TextMap(Scratch.of(output));
        }
        if (seen.add(key.render(record))) {
            output.emit(record);
        }
    }
}
