package dev.remold.io.sql;

/**
 * Which rows of an SQLite file are read. With neither a query nor a table, the file must have only one table.
 *
 * @param query one statement that gives rows, or empty
 * @param table a table or view, or empty
 * @param asText whether all values are strings, and columns that are NULL are left out
 */
public record SqliteSettings(String query, String table, boolean asText) {
    /** Sifter's {@code sqlite} input. */
    public static SqliteSettings sifter(String query) {
        return new SqliteSettings(query, "", true);
    }
}
