package dev.remold.step.sifter;

import dev.remold.json.Json;
import dev.remold.spi.Step;

/** {@code debug}: shows each record on standard error, in order. */
final class Debug {
    private Debug() {}

    static Step compile(Options options) {
        String label = options.text("label", "debug");
        return new OrderedStep("debug", true, () -> (record, output) -> {
            System.err.println(label + ": " + Json.write(record));
            output.emit(record);
        });
    }
}
