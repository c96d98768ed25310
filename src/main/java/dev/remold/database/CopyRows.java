package dev.remold.database;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import org.postgresql.copy.CopyIn;

/** Encodes rows for one of the formats of {@code COPY}, and sends them in large messages. */
interface CopyRows {
    int MESSAGE_BYTES = 64 * 1024;

    /** The format's name in SQL. */
    String format();

    void write(JsonNode[] cells, CopyIn copy) throws SQLException;

    /** Sends what is left. */
    void finish(CopyIn copy) throws SQLException;
}
