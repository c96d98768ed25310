package dev.remold.io;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Difference;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.spi.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes what the rules change, path by path, in place of their result. */
public final class DiffOutput implements ResultSink {
    private final Appendable out;
    private final String input;
    private final @Nullable Supplier<JsonNode> wholeInput;
    private final List<JsonNode> result = new ArrayList<>();

    /** @param wholeInput null when each result can be traced to its record; otherwise the two documents are compared */
    public DiffOutput(Appendable out, String input, @Nullable Supplier<JsonNode> wholeInput) {
        this.out = out;
        this.input = input;
        this.wholeInput = wholeInput;
    }

    @Override
    public boolean keepsRecords() {
        return wholeInput != null;
    }

    @Override
    public Part newPart() {
        return wholeInput == null ? new Traced() : new ListSink(result::addAll).newPart();
    }

    @Override
    public void finishRecords() {
        if (wholeInput != null) {
            writeValue(JsonArray.copyOf(result));
        }
    }

    @Override
    public void writeValue(JsonNode value) {
        StringBuilder text = new StringBuilder();
        describe(text, input, Difference.between(requireNonNull(wholeInput).get(), value));
        send(text);
    }

    private final class Traced implements Tracing {
        private final StringBuilder text = new StringBuilder();

        @Override
        public void add(JsonNode record, Place place, List<JsonNode> results) {
            if (results.size() == 1) {
                describe(text, place.toString(), Difference.between(record, results.get(0)));
                return;
            }
            describe(text, place.toString(), List.of(new Difference("", record, null)));
            results.forEach(each -> addLine(text, "+ ", "", each));
        }

        @Override
        public void add(JsonNode record) {
            describe(text, input, List.of(new Difference("", null, record)));
        }

        @Override
        public void commit() {
            send(text);
            text.setLength(0);
        }
    }

    private static void describe(StringBuilder text, String place, List<Difference> differences) {
        if (!differences.isEmpty()) {
            text.append("@ ").append(place).append('\n');
        }
        for (Difference difference : differences) {
            addLine(text, "- ", difference.pointer(), difference.before());
            addLine(text, "+ ", difference.pointer(), difference.after());
        }
    }

    private static void addLine(StringBuilder text, String sign, String pointer, @Nullable JsonNode value) {
        if (value != null) {
            // Escaped, so that a key cannot start a line of its own.
            String quoted = Json.write(TextNode.valueOf(pointer));
            text.append(sign).append(quoted, 1, quoted.length() - 1).append(pointer.isEmpty() ? "" : ": ");
            text.append(Json.write(value)).append('\n');
        }
    }

    private void send(StringBuilder text) {
        try {
            out.append(text);
        } catch (IOException e) {
            throw IoFailures.writing("the differences", e);
        }
    }
}
