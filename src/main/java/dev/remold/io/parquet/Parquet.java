package dev.remold.io.parquet;

import dev.remold.optional.OptionalLibrary;
import dev.remold.spi.DataException;

/** The way in, which checks for the optional libraries before any class needs them. */
public final class Parquet {
    static final String MAGIC = "PAR1";

    private Parquet() {}

    public static void requireLibraries() {
        OptionalLibrary.require("Parquet", OptionalLibrary.PARQUET, OptionalLibrary.SNAPPY);
    }

    static DataException oversized(String what, int maxBytes) {
        return new DataException(
                what + " is larger than " + maxBytes / 1_000_000 + " MB", "raise the limit with --max-record-mb");
    }
}
