package dev.remold.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Checks that Remold and a peer did the same work. */
final class Outputs {
    private static final ObjectReader VALUES = new ObjectMapper().readerFor(JsonNode.class);

    private Outputs() {}

    /** Wants equal bytes, or else equal JSON values, whatever their order of keys and spelling of numbers. */
    static void checkEqual(Path ours, Path theirs) throws IOException {
        if (Files.size(theirs) == 0) {
            throw new IllegalStateException("the peer wrote nothing");
        }
        if (Files.mismatch(ours, theirs) < 0) {
            return;
        }
        try (MappingIterator<JsonNode> these = values(ours);
                MappingIterator<JsonNode> those = values(theirs)) {
            for (long record = 1; these.hasNextValue() || those.hasNextValue(); record++) {
                if (these.hasNextValue() != those.hasNextValue()) {
                    throw new IllegalStateException("only one output has record " + record);
                }
                if (!these.nextValue().equals(Outputs::difference, those.nextValue())) {
                    throw new IllegalStateException("the outputs differ in record " + record);
                }
            }
        }
    }

    private static MappingIterator<JsonNode> values(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        return VALUES.readValues(VALUES.createParser(file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in));
    }

    private static int difference(JsonNode a, JsonNode b) {
        return a.isNumber() && b.isNumber() ? Double.compare(a.doubleValue(), b.doubleValue()) : a.equals(b) ? 0 : 1;
    }
}
