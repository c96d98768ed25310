package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonWriter;

/** How records are written to a file, one line each. */
interface Encoding {
    Encoding JSON = new Encoding() {
        @Override
        public void write(JsonNode record, JsonWriter line) {
            line.write(record);
        }

        @Override
        public boolean canShareFile() {
            return true;
        }
    };

    /** Writes a record, without the end of its line. */
    void write(JsonNode record, JsonWriter line);

    /** Writes the lines that a file starts with. */
    default void writeHead(JsonWriter lines) {}

    default boolean canShareFile() {
        return false;
    }
}
