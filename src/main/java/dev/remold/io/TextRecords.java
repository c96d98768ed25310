package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Records that come apart already, each as one JSON text. Like blank lines, blank texts are no records. */
public final class TextRecords extends SerialSource {
    private final Iterator<byte[]> texts;
    private final Limits limits;

    public TextRecords(Iterator<byte[]> texts, String name, Limits limits) {
        super(name);
        this.texts = texts;
        this.limits = limits;
    }

    @Override
    public Batch newBatch() {
        return new Run() {
            private final List<byte[]> taken = new ArrayList<>();

            @Override
            protected boolean take() {
                taken.clear();
                for (long bytes = 0; bytes < limits.batchBytes() && texts.hasNext(); ) {
                    byte[] text = texts.next();
                    bytes += text.length;
                    if (text.length > limits.maxRecordBytes()) {
                        throw new DataException(
                                "a record is larger than " + limits.maxRecordBytes() / 1_000_000 + " MB",
                                "raise the limit with RunOptions.maxRecordMegabytes");
                    }
                    if (!isBlank(text)) {
                        taken.add(text);
                        size++;
                    }
                }
                return texts.hasNext();
            }

            @Override
            public JsonNode record(int index) {
                return Json.parse(taken.get(index), limits.maxDepth());
            }

            @Override
            public Text text(int index) {
                return new Text(taken.get(index), "json");
            }
        };
    }

    private static boolean isBlank(byte[] text) {
        for (byte each : text) {
            if (each != ' ' && each != '\t' && each != '\r' && each != '\n') {
                return false;
            }
        }
        return true;
    }
}
