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
    private final Queue<JsonNode> called = new ArrayDeque<>();
    private final Queue<Outcome> outcomes = new ArrayDeque<>();

    CallsAhead(Predicate<JsonNode> isCalledFor, Function<List<JsonNode>, List<Outcome>> callEach) {
        this.isCalledFor = isCalledFor;
        this.callEach = callEach;
    }

    void expect(List<JsonNode> records) {
        expected.clear();
        called.clear();
        outcomes.clear();
        records.stream().filter(isCalledFor).forEach(expected::add);
    }

    /** For the expected records in order, of which some may be left out, or for another. See {@link Outcome#get}. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    JsonNode resultFor(JsonNode record) {
        while (!called.isEmpty()) {
            Outcome outcome = outcomes.remove();
            if (called.remove() == record) {
                return outcome.get();
            }
        }
        while (!expected.isEmpty() && expected.remove() != record) {}
        List<JsonNode> chunk = new ArrayList<>(List.of(record));
        while (chunk.size() < CHUNK && !expected.isEmpty()) {
            chunk.add(expected.remove());
        }
        called.addAll(chunk);
        outcomes.addAll(callEach.apply(chunk));
        return resultFor(record);
    }
}
