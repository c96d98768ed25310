package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/**
 * One compiled piece of a rule. Its kind tells the planner how much of the collection it needs at once.
 *
 * <p>When the document is an array, the runner feeds its elements to a step of any kind but {@link Whole}
 * and {@link Member}. In every other case it calls {@link #applyToDocument}.
 *
 * <p>Steps are shared between threads. The nodes they get are read-only and need not be Jackson's own classes: read
 * them through the methods of {@link JsonNode}, and do not cast them. A step fails with a {@link DataException}.
 */
public sealed interface Step {
    /** The result for a document that is not handed over record by record, such as a lone object. */
    JsonNode applyToDocument(JsonNode document);

    /** What this piece does, for {@code remold explain}: usually its part of the expression. */
    String describe();

    /** Whether the step goes through the members of an object as if they were records, as {@code .[]} does. */
    default boolean iterates() {
        return false;
    }

    /** Gives zero or more records for each one, on any thread. It keeps nothing: a record is valid only in the call. */
    non-sealed interface PerRecord extends Step {
        void apply(JsonNode record, Output output);
    }

    /** Sees the records one at a time and in order, and may keep them and other state. */
    non-sealed interface Ordered extends Step {
        /** Starts one pass over a collection. */
        Pass start();

        /** For a step that needs order only to number records: a twin that reads the number from {@link Output#place}. It runs instead, on all threads, when the step comes first. */
        default Optional<PerRecord> atSource() {
            return Optional.empty();
        }

        /** The state of one pass. Never called by two threads at once. */
        interface Pass {
            /** Shows the records that {@link #accept} gets next, to a step that is quicker with many at once. */
            default void expect(List<JsonNode> records) {}

            void accept(JsonNode record, Output output);

            /** Gives the records that follow the last input. */
            default void finish(Output output) {}
        }
    }

    /** Reduces the records to one value. Runs of records are folded on any thread, then merged in order. */
    non-sealed interface Fold<S> extends Step {
        /** The state of an empty run. */
        S start();

        /** Adds a record, which may be kept. May change and return {@code state}, but must leave it as it was on failure. */
        S add(S state, JsonNode record);

        /** Joins two neighbouring runs. May change and return either. */
        S merge(S earlier, S later);

        JsonNode finish(S state);

        /** Whether the state grows with the number of records. */
        boolean holdsRecords();
    }

    /**
     * Orders the records by a key, which the runner does on disk when they do not fit in memory. The order is jq's:
     * null, false, true, numbers by exact value, strings by code point, arrays, objects. Records with equal keys keep
     * their order. A key that holds NaN equals no other.
     */
    non-sealed interface Sorting extends Step {
        /** What the result has for each key. */
        enum Kind {
            /** Its records. */
            SORT,
            /** The array of its records. */
            GROUP,
            /** Its first record. */
            UNIQUE
        }

        Kind kind();

        /** Called on any thread. It keeps nothing: a record is valid only in the call. */
        JsonNode key(JsonNode record);

        /** Gets the first key of each JSON type, in order, after the last record, and may refuse the mixture. */
        default void checkKeys(List<JsonNode> firstOfEachType) {}
    }

    /** Picks records by positions that depend on their number. The runner holds them on disk when they do not fit. */
    non-sealed interface Positional extends Step {
        /** {@code count} positions from {@code first} on, which counts from 0. The stride may be negative. */
        record Range(long first, long count, long stride) {}

        Range positions(long records);
    }

    /** Needs the whole document in memory. */
    non-sealed interface Whole extends Step {}

    /**
     * Gives the member {@code name} of an object, or null when it has none. The planner reads through these to stream
     * an array inside a wrapper object. For an array the result must not depend on the elements, which are not kept.
     */
    non-sealed interface Member extends Step {
        String name();
    }
}
