package dev.remold.database;

import java.util.List;
import java.util.stream.Stream;

/**
 * A table, and where its cells come from.
 *
 * @param field the field of the parent's objects whose arrays hold this table's rows; empty for the records' table
 * @param cells one for each column
 */
record Layout(Table table, String field, List<Cell> cells, List<Layout> children) {
    /** A column's source, the field that it reads if any, and the kind of the values that it gives. */
    record Cell(From from, String field, Kind kind) {}

    enum From {
        ROW,
        PARENT_ROW,
        INDEX,
        VALUE,
        LENGTH
    }

    /** This table and those below it, each before its children. */
    Stream<Table> tables() {
        return Stream.concat(Stream.of(table), children.stream().flatMap(Layout::tables));
    }
}
