package dev.remold.io.parquet;

import dev.remold.optional.OptionalLibrary;

/** The way in, which checks for the optional libraries before any class needs them. */
public final class Parquet {
    static final String MAGIC = "PAR1";

    private Parquet() {}

    public static void requireLibraries() {
        OptionalLibrary.require("Parquet", OptionalLibrary.PARQUET, OptionalLibrary.SNAPPY);
    }
}
