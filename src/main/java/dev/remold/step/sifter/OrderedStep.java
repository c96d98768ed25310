package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Step;
import java.util.function.Supplier;

/**
 * A step that sees the records in order.
 *
 * @param oneForOne whether a lone object gives a lone object, and not a list of any number
 */
record OrderedStep(String describe, boolean oneForOne, Supplier<Step.Ordered.Pass> passes) implements Step.Ordered {
    @Override
    public Pass start() {
        return passes.get();
    }

    @Override
    public JsonNode applyToDocument(JsonNode document) {
        Collected results = new Collected();
        Pass pass = start();
        pass.accept(document, results);
        pass.finish(results);
        return oneForOne ? results.all().value(0) : results.all();
    }
}
