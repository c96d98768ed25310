package dev.remold.database;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.ResultSink;
import dev.remold.io.table.RecordSpool;
import dev.remold.io.table.Rows;
import dev.remold.json.JsonObject;
import dev.remold.json.NulSearch;
import dev.remold.spi.DataException;

/** Takes a run's records into a spool, and refuses those that the database could not hold as they are. */
final class Staging implements ResultSink {
    private final RecordSpool spool;
    private final Fields fields;
    private final Dialect dialect;

    Staging(RecordSpool spool, Fields fields, Dialect dialect) {
        this.spool = spool;
        this.fields = fields;
        this.dialect = dialect;
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    @Override
    public boolean survivesFailure() {
        return true;
    }

    @Override
    public Part newPart() {
        Part spooled = spool.newPart();
        return new Part() {
            @Override
            public void add(JsonNode record) {
                Rows.fields(record);
                if (dialect == Dialect.POSTGRESQL && NulSearch.mayFind(record)) {
                    refuseNul(record);
                }
                spooled.add(fields.admit(record));
            }

            @Override
            public void commit() {
                spooled.commit();
            }
        };
    }

    private static void refuseNul(JsonNode value) {
        if (value.isTextual()) {
            refuseNul(value.textValue());
        }
        JsonObject object = value.isObject() ? JsonObject.of(value) : null;
        for (int i = 0; i < value.size(); i++) {
            String step = object == null ? Integer.toString(i) : object.name(i);
            refuseNul(step);
            try {
                refuseNul(object == null ? value.get(i) : object.value(i));
            } catch (DataException e) {
                throw Fields.under(Rows.pointer(step), e);
            }
        }
    }

    private static void refuseNul(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new DataException(
                    "PostgreSQL cannot hold the NUL character (\\u0000), in text or in JSON",
                    "remove or replace it with a rule, or set such records aside with --rejects FILE");
        }
    }

    @Override
    public void finishRecords() {
        spool.finishRecords();
    }

    @Override
    public void writeValue(JsonNode value) {
        Rows.writeOnly(value, this);
    }
}
