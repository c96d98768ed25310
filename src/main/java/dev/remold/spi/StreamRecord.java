package dev.remold.spi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * A record of a {@link StreamTransform}, with the ids that travel beside it.
 *
 * @param datasetId the dataset that it comes from, or that it is to go to
 * @param recordId tells it from the others of its dataset; at first its position there, from 1
 * @param record the transform's own copy, which it may change and keep
 */
public record StreamRecord(String datasetId, String recordId, ObjectNode record) {
    public StreamRecord {
        requireNonNull(datasetId, "datasetId");
        requireNonNull(recordId, "recordId");
        requireNonNull(record, "record");
    }

    /** Another record under the same ids. */
    public StreamRecord with(ObjectNode other) {
        return new StreamRecord(datasetId, recordId, other);
    }
}
