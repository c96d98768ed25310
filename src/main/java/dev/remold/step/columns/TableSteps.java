package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.remold.json.Json;
import dev.remold.spi.Output;
import dev.remold.spi.Step;
import java.util.List;

/** Runs a table with as little order as it needs. */
final class TableSteps {
    private TableSteps() {}

    static List<Step> of(Table table, String name, boolean isNumbered, boolean hasMemory) {
        if (hasMemory) {
            return List.of(new InOrder(name, table));
        }
        return isNumbered
                ? List.of(new Numbering(), new OnAllThreads(name, table))
                : List.of(new OnAllThreads(name, table));
    }

    private record OnAllThreads(String describe, Table table) implements Step.PerRecord {
        @Override
        public void apply(JsonNode record, Output output) {
            output.emit(
                    record instanceof NumberedRow numbered
                            ? table.convert(numbered.row(), numbered.number, null, output)
                            : table.convert(record, 0, null, output));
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
            return new Pass() {
                private final Memory memory = new Memory();
                private long rows;

                @Override
                public void accept(JsonNode record, Output output) {
                    output.emit(table.convert(record, rows++, memory, output));
                }
            };
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return table.convert(document, 0, new Memory(), null);
        }
    }
}
