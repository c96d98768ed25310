package dev.remold;

import org.jspecify.annotations.Nullable;

/** How a result becomes tables. Immutable: each method returns a new value. */
public final class LoadOptions {
    /** What to do with a table that the database has already. */
    public enum IfExists {
        FAIL,
        /** Adds rows, if the table's columns hold the values exactly. */
        APPEND,
        /** Drops the table, with the child tables of an earlier load, and creates it anew. */
        REPLACE
    }

    final @Nullable String table;
    final IfExists ifExists;
    final boolean childTables;
    final RunOptions run;

    private LoadOptions(@Nullable String table, IfExists ifExists, boolean childTables, RunOptions run) {
        this.table = table;
        this.ifExists = ifExists;
        this.childTables = childTables;
        this.run = run;
    }

    public static LoadOptions defaults() {
        return new LoadOptions(null, IfExists.FAIL, false, RunOptions.defaults());
    }

    /** Names the table of a single input. By default it is named after the collection's address, or else the file. */
    public LoadOptions table(String name) {
        return new LoadOptions(name, ifExists, childTables, run);
    }

    /** By default a table that exists is an error. */
    public LoadOptions ifExists(IfExists choice) {
        return new LoadOptions(table, choice, childTables, run);
    }

    /** Makes linked tables of arrays of objects, in place of JSON columns. */
    public LoadOptions childTables() {
        return new LoadOptions(table, ifExists, true, run);
    }

    /** Sets how the input is read and worked on. */
    public LoadOptions run(RunOptions options) {
        return new LoadOptions(table, ifExists, childTables, options);
    }
}
