package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A collection that several workers read in batches. */
public interface RecordSource {
    int MAX_PASSED_OVER = 100;

    /** A reusable batch for one worker. */
    Batch newBatch();

    /** The name of the input, for messages. */
    String name();

    /** Whether records stand on buffers that the next {@link Batch#fill} overwrites. */
    default boolean recycles() {
        return false;
    }

    /** Whether the ordinals of the records are 1, 2, 3 and so on. */
    default boolean countsFromOne() {
        return true;
    }

    /** Asks, before the first batch, to read on after a record that is broken, if the format shows where it ends. */
    default void tolerateBadRecords() {}

    /** Once finished: what the user should know about the input. */
    default List<String> warnings() {
        return List.of();
    }

    /** Checks what follows the last record. */
    default void finish() {}

    /** Once finished: pointers to the first {@link #MAX_PASSED_OVER} other members of the objects around the records. */
    default List<String> passedOver() {
        return List.of();
    }

    /** Releases the workers that wait for one that failed. */
    default void cancel() {}

    /** The bytes of one record, and the name of their format. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Text(byte[] bytes, String format) {}

    /** A run of neighbouring records. */
    interface Batch {
        /** Takes the next run, which may be empty. False when the input has ended. */
        boolean fill();

        /** Counts the filled batches of all workers from 0, in the order of the input. */
        long sequence();

        int size();

        /** Throws a {@link DataException} for a record that cannot be read, although those after it can. */
        JsonNode record(int index);

        /** The record's first line, or 0. */
        default long line(int index) {
            return 0;
        }

        /** The record's position in the collection, from 1. */
        long ordinal(int index);

        /** Where the record is, for messages. */
        default Place place(String source, int index) {
            return new Place(source, line(index), 0, ordinal(index));
        }

        /** The record as the input has it, or else as JSON. Throws a {@link DataException} when it has no text. */
        default Text text(int index) {
            return new Text(Json.toBytes(record(index)), "json");
        }

        /** What is wrong with the input right after these records. It is thrown in its turn, as the first fault. */
        default @Nullable RemoldException fault() {
            return null;
        }
    }
}
