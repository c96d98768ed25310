package dev.remold;

import dev.remold.spi.InputOutputException;
import org.jspecify.annotations.Nullable;

/** Which part of an XML file, SQLite file or SQL dump holds the records. Immutable. */
public final class Selection {
    static final Selection NONE = new Selection("", "", "");

    // At most one is not empty.
    final String element;
    final String table;
    final String query;

    private Selection(String element, String table, String query) {
        this.element = element;
        this.table = table;
        this.query = query;
    }

    /** The XML elements with this name, or whose path ends like {@code orders/order}. They are streamed. */
    public static Selection element(String path) {
        checkNotBlank(path.replace('/', ' '));
        return new Selection(path, "", "");
    }

    /** A table of an SQL dump, with or without its schema; or a table or view of an SQLite file. */
    public static Selection table(String name) {
        checkNotBlank(name);
        return new Selection("", name, "");
    }

    /** The rows that one SELECT gives on an SQLite file. */
    public static Selection query(String sql) {
        checkNotBlank(sql);
        return new Selection("", "", sql);
    }

    private static void checkNotBlank(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("it must not be empty");
        }
    }

    /** Refuses a format in which this would pick nothing. */
    void checkSuits(@Nullable Format format, String input) {
        String misfit = null;
        if (!element.isEmpty() && format != Format.XML) {
            misfit = "--element is for XML";
        } else if (!query.isEmpty() && format != Format.SQLITE) {
            misfit = "--query is for SQLite files";
        } else if (!table.isEmpty() && (format == null || !format.hasTables())) {
            misfit = "--from-table is for SQLite files and SQL dumps";
        }
        if (misfit != null) {
            throw new InputOutputException(
                    misfit + ", and " + input + " is read as " + (format == null ? Format.JSON : format),
                    "leave it out, or name the format with --from");
        }
    }
}
