package dev.remold.io.sql;

import java.util.List;

/**
 * Which rows of an SQL dump are read, and in what form.
 *
 * @param tables their names, with or without a schema; empty for all
 * @param labelled whether a record is {@code {"table": name, "data": {column: text}}}, less NULL and expressions.
 *     Otherwise it is the row itself, with typed values, and all rows must be of one table
 */
public record SqlDumpSettings(List<String> tables, boolean labelled) {
    public SqlDumpSettings {
        tables = List.copyOf(tables);
    }

    /** Sifter's {@code sqldump} input. */
    public static SqlDumpSettings sifter(List<String> tables) {
        return new SqlDumpSettings(tables, true);
    }

    /** The rows of one table; for an empty name, of the only table that has any. */
    public static SqlDumpSettings rowsOf(String table) {
        return new SqlDumpSettings(table.isEmpty() ? List.of() : List.of(table), false);
    }
}
