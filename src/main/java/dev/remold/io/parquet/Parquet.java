package dev.remold.io.parquet;

import dev.remold.io.OptionalLibrary;

/** The way in, which checks for the optional libraries before any class needs them. */
public final class Parquet {
    static final String MAGIC = "PAR1";

    private Parquet() {}

    public static void requireLibraries() {
        OptionalLibrary.require(
                "org.apache.parquet.column.ColumnReader", "Parquet", "org.apache.parquet:parquet-column");
        OptionalLibrary.require("org.xerial.snappy.Snappy", "Parquet", "org.xerial.snappy:snappy-java");
    }
}
