package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;

/** Takes the result of a run: an array as records, or any other value whole. */
public interface ResultSink extends RecordSink {
    /** Ends a result that came as records. */
    void finishRecords();

    /** Takes a whole result that is not an array. */
    void writeValue(JsonNode value);
}
