package dev.remold.io.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All there is to know about a table that {@link TextRows} reads. The characters are ASCII.
 *
 * @param comment starts a line that is skipped, or null
 * @param doubtsComments whether a comment inside the table that has as many cells as a row is a bad record
 * @param doubtsSeparator whether a header of one name with another separator in it is an error
 * @param doubtsHeader whether a header in which half the names are missing, as in a title, is an error
 * @param skipRows the rows above the table, not counting comments and blank lines
 * @param columns the names of the columns, or none when the first row has them
 * @param extraColumns the key for the cells beyond the last column, or null when such a row is a bad record
 * @param lazyQuotes whether a stray quote is text; otherwise its row is a bad record
 */
public record TextLayout(
        char separator,
        @Nullable Character comment,
        boolean doubtsComments,
        boolean doubtsSeparator,
        boolean doubtsHeader,
        int skipRows,
        List<String> columns,
        @Nullable String extraColumns,
        boolean lazyQuotes) {}
