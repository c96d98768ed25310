package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.ResultSink;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.step.StreamStep;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Takes records in the envelopes of a {@link StreamStep}, and writes each to the file of its dataset. */
final class DatasetFiles implements ResultSink, AutoCloseable {
    /** Each is an open file with a buffer for each worker. */
    private static final int MAX_DATASETS = 200;

    private static final Pattern FILE_NAME = Pattern.compile("[^\\p{Cc}/\\\\:*?\"<>|.][^\\p{Cc}/\\\\:*?\"<>|]{0,99}");

    private record File(String dataset, Delivery.Outlet outlet) {}

    private final Function<String, Delivery.Outlet> opener;

    /** Many file systems take names that differ only in case for one. */
    private final Map<String, File> files = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    DatasetFiles(Function<String, Delivery.Outlet> opener) {
        this.opener = opener;
    }

    /** Starts the file of a dataset, unless it has one. */
    synchronized ResultSink open(String dataset) {
        File file = files.get(dataset);
        if (file == null) {
            if (!FILE_NAME.matcher(dataset).matches()) {
                throw refusal(
                        dataset,
                        "cannot be a file's name",
                        "use 1 to 100 characters, without a leading dot and / \\ : * ? \" < > |");
            }
            if (files.size() == MAX_DATASETS) {
                throw refusal(
                        dataset,
                        "is one more than the " + MAX_DATASETS + " that a stream may write",
                        "keep the value in a field instead");
            }
            file = new File(dataset, opener.apply(dataset));
            files.put(dataset, file);
        } else if (!file.dataset().equals(dataset)) {
            throw refusal(dataset, "differs only in case from \"" + file.dataset() + "\"", "spell them alike");
        }
        return file.outlet().sink();
    }

    private static DataException refusal(String dataset, String why, String help) {
        return DataException.fatal(
                Diagnostic.of("the dataset id " + Json.shorten(TextNode.valueOf(dataset), 120) + " " + why)
                        .withHelp(help));
    }

    @Override
    public Part newPart() {
        Map<String, Part> parts = new HashMap<>();
        return new Part() {
            @Override
            public void add(JsonNode envelope) {
                parts.computeIfAbsent(envelope.path(StreamStep.DATASET_ID).asText(), id -> open(id).newPart())
                        .add(envelope.path(StreamStep.RECORD));
            }

            @Override
            public void commit() {
                parts.values().forEach(Part::commit);
            }
        };
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    /** The end of one input is not the end of the files. */
    @Override
    public void finishRecords() {}

    @Override
    public void writeValue(JsonNode value) {
        throw new IllegalStateException("a stream gives records");
    }

    synchronized void complete() {
        for (File file : files.values()) {
            file.outlet().sink().finishRecords();
            file.outlet().complete().run();
        }
    }

    @Override
    public synchronized void close() {
        files.values().forEach(file -> file.outlet().close());
    }
}
