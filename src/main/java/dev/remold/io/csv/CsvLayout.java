package dev.remold.io.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a file before it is read.
 *
 * @param usual the separator that the format is named after
 * @param separator the one that the user named, or null to find it in the file
 * @param skipLines the lines above the table
 * @param skipLast the rows below the table, or null when the user has not said, so that totals stop the run
 * @param header the names of the columns, or none when the first row has them
 */
public record CsvLayout(
        char usual,
        @Nullable Character separator,
        int skipLines,
        @Nullable Integer skipLast,
        List<String> header) {}
