package dev.remold.database;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a table. Names are as the database has them, without quotes.
 *
 * @param parent the table whose arrays this one holds, or null
 */
public record Table(
        String name, List<Column> columns, @Nullable String parent, long rows) {
    /** The primary key of a table that has child tables, or no field at all. */
    static final String ROW = "_row";

    /** In a child table, the {@link #ROW} of the parent and the position in its array. */
    static final String PARENT_ROW = "_parent_row";

    static final String INDEX = "_index";

    /** Ends the name of the column that has the length of an array, which tells an empty one from none. */
    static final String COUNT = "_count";

    /** Arrays that lie deeper than this many tables stay JSON. */
    static final int CHILD_LEVELS = 4;

    /** A column, with its type as the database spells it. */
    public record Column(String name, String type, Role role) {}

    /** Whether a column holds data, or links tables. */
    public enum Role {
        DATA,
        KEY,
        LINK
    }
}
