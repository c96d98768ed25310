package dev.remold.io.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSink;
import dev.remold.io.ResultSink;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;

/** What every table asks of its records. */
public final class Rows {
    /** As many as a spreadsheet has. More are nearly always keys that are data. */
    public static final int MAX_COLUMNS = 16_384;

    private Rows() {}

    /** The record's fields, or a {@link DataException} when it is not an object. */
    public static JsonObject fields(JsonNode record) {
        if (!record.isObject()) {
            throw new DataException(
                    "a row of a table must be an object, found " + Json.describe(record),
                    "name the value in a rule, such as the jq rule map({value: .}), or filter it out");
        }
        return JsonObject.of(record);
    }

    /** Writes a result that is not an array as a table's only row. */
    public static void writeOnly(JsonNode row, ResultSink table) {
        RecordSink.Part part = table.newPart();
        part.add(row);
        part.commit();
        table.finishRecords();
    }

    /** Where a column lies in a record, for messages. */
    public static String pointer(String column) {
        return "/" + Pointer.escape(column);
    }

    public static DataException noColumns() {
        return new DataException("no record has a field, so the table has no column", "check the rules");
    }

    static DataException tooManyColumns() {
        return DataException.fatal(Diagnostic.of("the records have more than " + MAX_COLUMNS + " different fields")
                .withHelp("if the keys are data, make them values in a rule, such as with jq's to_entries"));
    }
}
