package dev.remold;

import java.util.List;

/**
 * What a load did.
 *
 * @param inputs what the rules did with each file; a single input is its only collection
 * @param tables each table that was loaded, before its child tables
 * @param ddl the statements that define tables like these
 * @param warnings the names and types that are not the obvious ones, and why
 */
public record LoadSummary(ProjectSummary inputs, List<Table> tables, String ddl, List<String> warnings) {
    public LoadSummary {
        tables = List.copyOf(tables);
        warnings = List.copyOf(warnings);
    }

    /** A table, with the columns that were loaded and the number of rows that were added. */
    public record Table(String name, List<Column> columns, long rows) {
        public Table {
            columns = List.copyOf(columns);
        }
    }

    /** A column, with its type as the database spells it. */
    public record Column(String name, String type) {}
}
