package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;

/** Takes a collection from several workers. */
public interface RecordSink {
    /** A reusable part for one worker. */
    Part newPart();

    /** Whether records are held after {@link Part#add} returns. */
    boolean keepsRecords();

    /** What one worker has made of its current batch. */
    interface Part {
        /** Called on all workers at once. */
        void add(JsonNode record);

        /** Hands the batch over and starts the next. Called by one worker at a time, in the order of the input. */
        void commit();
    }
}
