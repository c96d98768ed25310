package dev.remold;

import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How CSV, TSV and pg-copy files are read and written. Immutable: each method returns a new value. */
public final class TableOptions {
    /** How to write a cell that a spreadsheet would run as a formula. Until one is chosen, such a cell stops the run. */
    public enum Cells {
        /** As it is, for a database or a program. */
        EXACT,
        /** With a leading apostrophe, which keeps it text. */
        SPREADSHEET
    }

    // Set only on a fresh copy.
    @Nullable
    Cells cells;

    @Nullable
    Character separator;

    @Nullable
    Character outputSeparator;

    @Nullable
    Integer skipLast;

    int skipLines;
    List<String> header = List.of();
    List<String> columns = List.of();

    private TableOptions() {}

    public static TableOptions defaults() {
        return new TableOptions();
    }

    private TableOptions with(Consumer<TableOptions> change) {
        TableOptions copy = new TableOptions();
        copy.cells = cells;
        copy.separator = separator;
        copy.outputSeparator = outputSeparator;
        copy.skipLines = skipLines;
        copy.skipLast = skipLast;
        copy.header = header;
        copy.columns = columns;
        change.accept(copy);
        return copy;
    }

    /** Says how to write a cell that a spreadsheet would run as a formula. */
    public TableOptions cells(Cells choice) {
        return with(copy -> copy.cells = choice);
    }

    /** Names the input's separator, which is otherwise found in its first rows. */
    public TableOptions separator(char character) {
        return with(copy -> copy.separator = checked(character));
    }

    /** Writes this separator in place of the comma or tab of CSV or TSV. */
    public TableOptions outputSeparator(char character) {
        return with(copy -> copy.outputSeparator = checked(character));
    }

    /** Passes over lines above the input's table, such as a title. */
    public TableOptions skipLines(int count) {
        return with(copy -> copy.skipLines = checkedCount(count));
    }

    /** Leaves out the input's last rows, such as totals. Unless this is set, if only to 0, totals stop the run. */
    public TableOptions skipLast(int count) {
        return with(copy -> copy.skipLast = checkedCount(count));
    }

    /** Names the columns of an input whose first row is data. */
    public TableOptions header(List<String> names) {
        return with(copy -> copy.header = distinct(names));
    }

    /** Fixes the output's columns and their order. A record with another field is an error. */
    public TableOptions columns(List<String> names) {
        return with(copy -> copy.columns = distinct(names));
    }

    private static char checked(char separator) {
        if (separator >= 0x7F || Character.isLetterOrDigit(separator) || "\"'\r\n.+-".indexOf(separator) >= 0) {
            throw new IllegalArgumentException(
                    "a separator must be an ASCII character that is no letter, digit, quote, line break or part of a number");
        }
        return separator;
    }

    private static int checkedCount(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("the number must not be negative");
        }
        return count;
    }

    private static List<String> distinct(List<String> names) {
        if (new HashSet<>(names).size() < names.size()) {
            throw new IllegalArgumentException("the names must all differ");
        }
        return List.copyOf(names);
    }
}
