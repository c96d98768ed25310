package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import java.util.List;

/** Takes a collection from several workers. */
public interface RecordSink {
    /** A reusable part for one worker. */
    Part newPart();

    /** Whether records are held after {@link Part#add} returns. */
    boolean keepsRecords();

    /** Whether a {@link Part#add} that fails leaves no trace, so that the run can set the record aside and go on. */
    default boolean survivesFailure() {
        return false;
    }

    /** A part that takes each input record together with what became of it. */
    interface Tracing extends Part {
        void add(JsonNode input, Place place, List<JsonNode> results);
    }

    /** What one worker has made of its current batch. */
    interface Part {
        /** Called on all workers at once. */
        void add(JsonNode record);

        /** For a part that asks for the {@linkplain Output#place place} of the record. */
        default void add(JsonNode record, Output origin) {
            add(record);
        }

        /** Hands the batch over and starts the next. Called by one worker at a time, in the order of the input. */
        void commit();

        /** Follows each commit, while other workers go on: for slow work that needs no turn. */
        default void catchUp() {}
    }
}
