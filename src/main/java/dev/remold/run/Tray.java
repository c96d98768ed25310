package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;

/** Records between two stages, each with the index in its batch of the input record that it stems from. */
final class Tray {
    /** The origin of a record that an ordered step has held back, or gives after the last input. */
    static final int NO_ORIGIN = Integer.MAX_VALUE;

    JsonNode[] records;
    int[] origins;
    int size;

    Tray(int capacity) {
        records = new JsonNode[capacity];
        origins = new int[capacity];
    }

    void add(JsonNode record, int origin) {
        if (size == records.length) {
            records = Arrays.copyOf(records, size * 2);
            origins = Arrays.copyOf(origins, size * 2);
        }
        records[size] = record;
        origins[size++] = origin;
    }

    /** Takes back the last records, as far as they have this origin. */
    void withdraw(int origin) {
        while (size > 0 && origins[size - 1] == origin) {
            size--;
        }
    }

    /** The first position after {@code index} with another origin. */
    int afterSiblings(int index) {
        int end = index + 1;
        while (end < size && origins[end] == origins[index]) {
            end++;
        }
        return end;
    }
}
