package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.InputFile;
import dev.remold.io.IoFailures;
import dev.remold.io.JsonInput;
import dev.remold.io.Limits;
import dev.remold.io.RecordSource;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.RemoldException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Reads the rows of a table that a step names. A row is valid only while its consumer runs. */
final class TableFile {
    private TableFile() {}

    static void readJsonLines(Path file, Limits limits, Consumer<JsonNode> rows) {
        read(file, (in, name) -> JsonInput.lines(in, name, limits), rows);
    }

    /** Any bad row is a failure, as a table with a row left out would give wrong results. */
    static void read(Path file, BiFunction<InputStream, String, RecordSource> format, Consumer<JsonNode> rows) {
        try (InputStream in = InputFile.open(file, bytes -> {})) {
            RecordSource source = format.apply(in, file.toString());
            for (RecordSource.Batch batch = source.newBatch(); batch.fill(); ) {
                for (int i = 0; i < batch.size(); i++) {
                    try {
                        rows.accept(object(batch.record(i)));
                    } catch (DataException e) {
                        throw e.with(e.diagnostic().withPlace(batch.place(source.name(), i)));
                    }
                }
                RemoldException fault = batch.fault();
                if (fault != null) {
                    throw fault;
                }
            }
            source.finish();
        } catch (IOException e) {
            throw IoFailures.reading(file.toString(), e);
        }
    }

    private static JsonNode object(JsonNode row) {
        if (!row.isObject()) {
            throw new DataException(
                    "expected an object as a row of the table, found " + Json.describe(row),
                    "write one object on each line");
        }
        return row;
    }
}
