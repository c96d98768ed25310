package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;

/** Takes what a step makes of the current record, and tells where that record came from. */
public interface Output {
    /** Passes a record on. It must not be changed afterwards. */
    void emit(JsonNode record);

    /**
     * Passes on a record that may stem from an input before the current one. A later failure on it names no place and
     * ends the run, as there is no one input record to set aside.
     */
    default void emitHeld(JsonNode record) {
        emit(record);
    }

    /** Counts something that happened to the current record, for the summary. */
    void count(Event event);

    /** Counts, for the summary, a field that the step removed from the current record without being told its name. */
    default void pruned(String field) {}

    /**
     * Reports a record as bad, as it entered the step. When the run sets bad records aside, this returns, and what the
     * step emits still counts. Otherwise it throws the failure.
     */
    default void reject(JsonNode record, DataException failure) {
        throw failure;
    }

    /** Says why a field was set to null. The summary keeps ten distinct messages a field; over 50 in all end the run. */
    default void report(String field, String message) {}

    /** The source, line and ordinal of the input record that the current one stems from. */
    Place place();

    /** What the summary reports beside the records in and out. */
    enum Event {
        /** The rule's field is absent, so the record passed unchanged. */
        UNMATCHED,
        /** A converter read a placeholder, such as blank text, as null. */
        PLACEHOLDER,
        /** A value failed and {@code on_error: set_null} replaced it. */
        SET_NULL,
        /** A value failed and {@code on_error: keep} left it. */
        KEPT
    }
}
