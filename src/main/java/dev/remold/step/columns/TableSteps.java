package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.remold.json.Json;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a table with as little order as it needs. */
final class TableSteps {
    private TableSteps() {}

    static List<Step> of(Table table, String name, boolean isNumbered, boolean hasMemory) {
        Step rows = hasMemory ? new InOrder(name, table) : new OnAllThreads(name, table);
        return isNumbered ? List.of(new Numbering(), rows) : List.of(rows);
    }

    private static JsonNode convert(Table table, JsonNode record, @Nullable Memory memory, Output output) {
        return record instanceof NumberedRow numbered
                ? table.convert(numbered.row(), numbered.number, memory, output)
                : table.convert(record, 0, memory, output);
    }

    private record OnAllThreads(String describe, Table table) implements Step.PerRecord {
        @Override
        public void apply(JsonNode record, Output output) {
            output.emit(convert(table, record, null, output));
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return table.convert(document, 0, null, null);
        }
    }

    /** Only the counting happens in order, so that the columns are still computed on all threads. */
    private record Numbering() implements Step.Ordered {
        @Override
        public String describe() {
            return "number the rows";
        }

        @Override
        public Pass start() {
            return new Pass() {
                private long rows;

                @Override
                public void accept(JsonNode record, Output output) {
                    output.emit(new NumberedRow(rows++, record));
                }
            };
        }

        @Override
        public Optional<Step.PerRecord> atSource() {
            return Optional.of(new Ordinals(describe()));
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return document;
        }
    }

    /** Takes the numbers that the source gives, which a rejected record keeps for a later run. */
    private record Ordinals(String describe) implements Step.PerRecord {
        @Override
        public void apply(JsonNode record, Output output) {
            output.emit(new NumberedRow(output.place().record() - 1, record));
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return document;
        }
    }

    /** Passes only from the numbering to its table. A message about it shows the row. */
    private static final class NumberedRow extends POJONode {
        private static final long serialVersionUID = 1;

        final long number;

        NumberedRow(long number, JsonNode row) {
            super(row);
            this.number = number;
        }

        JsonNode row() {
            return (JsonNode) getPojo();
        }

        @Override
        public String asText() {
            return Json.write(row());
        }
    }

    private record InOrder(String describe, Table table) implements Step.Ordered {
        @Override
        public Pass start() {
            Memory memory = new Memory();
            return (record, output) -> output.emit(convert(table, record, memory, output));
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return table.convert(document, 0, new Memory(), null);
        }
    }
}
