package dev.remold.database;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.table.PgCopyCells;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.copy.CopyIn;

/** The text format, which the server reads for a column of any type. */
final class TextCopyRows implements CopyRows {
    private final List<Kind> kinds;
    private final PgCopyCells text;

    TextCopyRows(List<Kind> kinds, int maxDepth) {
        this.kinds = kinds;
        this.text = new PgCopyCells(maxDepth);
    }

    @Override
    public String format() {
        return "text";
    }

    @Override
    public void write(JsonNode[] cells, CopyIn copy) throws SQLException {
        for (int i = 0; i < cells.length; i++) {
            if (i > 0) {
                text.separate();
            }
            if (kinds.get(i) == Kind.JSON && !cells[i].isNull()) {
                text.jsonCell(cells[i]);
            } else {
                text.cell(cells[i]);
            }
        }
        text.endRow();
        if (text.size() >= MESSAGE_BYTES) {
            finish(copy);
        }
    }

    @Override
    public void finish(CopyIn copy) throws SQLException {
        copy.writeToCopy(text.buffer(), 0, text.size());
        text.truncate(0);
    }
}
