package dev.remold.spi;

import java.io.Serializable;
import java.util.StringJoiner;

/**
 * A position in a rule file or an input. Numbers count from 1, and 0 means unknown.
 *
 * @param source the file's name, or empty for rules and data held in memory
 * @param record the ordinal of the record in its collection
 */
public record Place(String source, long line, long column, long record) implements Serializable {
    public static final Place UNKNOWN = new Place("", 0, 0, 0);

    @Override
    public String toString() {
        StringJoiner parts = new StringJoiner(", ");
        if (!source.isEmpty()) {
            parts.add(source);
        }
        if (line > 0) {
            parts.add("line " + line);
        }
        if (column > 0) {
            parts.add("column " + column);
        }
        if (record > 0) {
            parts.add("record " + record);
        }
        return parts.toString();
    }
}
