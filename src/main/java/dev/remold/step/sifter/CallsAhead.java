package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.python.PythonModule.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Hands Python the next records together, which is much quicker than one by one, and gives out their results in turn. */
final class CallsAhead {
    /** Few enough that their Python objects die young. */
    private static final int CHUNK = 128;

    private final Predicate<JsonNode> isCalledFor;
    private final Function<List<JsonNode>, List<Outcome>> callEach;
    private final Queue<JsonNode> expected = new ArrayDeque<>();
    private final Queue<Outcome> outcomes = new ArrayDeque<>();

    CallsAhead(Predicate<JsonNode> isCalledFor, Function<List<JsonNode>, List<Outcome>> callEach) {
        this.isCalledFor = isCalledFor;
        this.callEach = callEach;
    }

    void expect(List<JsonNode> records) {
        expected.clear();
        outcomes.clear();
        records.stream().filter(isCalledFor).forEach(expected::add);
    }

    /** For each expected record in order, or for one that was not expected. See {@link Outcome#get}. */
    @Nullable
    JsonNode resultFor(JsonNode record) {
        if (outcomes.isEmpty()) {
            List<JsonNode> chunk = new ArrayList<>();
            while (chunk.size() < CHUNK && !expected.isEmpty()) {
                chunk.add(expected.remove());
            }
            outcomes.addAll(callEach.apply(chunk.isEmpty() ? List.of(record) : chunk));
        }
        return outcomes.remove().get();
    }
}
