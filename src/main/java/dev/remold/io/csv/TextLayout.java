package dev.remold.io.csv;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How {@link TextRows} reads a table, from the options of a playbook. Where an option is not set and the file seems to
 * need it, the reader says so; what the user has set is not doubted. Immutable.
 */
public final class TextLayout {
    /** What becomes of rows of bare separators, of units below the header and of totals at the end. */
    enum ExtraRows {
        READ,
        SKIP,
        /** For a lookup table, in which units and totals do no harm. */
        SKIP_EMPTY,
        /** Empty rows are skipped, and the others are bad records. */
        DOUBT
    }

    final char separator;

    /** Starts a line that is skipped. */
    final @Nullable Character comment;

    /** The rows above the table, not counting comments and blank lines. */
    final int skipRows;

    /** The names of the columns, or none when the first row has them. */
    final List<String> columns;

    /** The key for the cells beyond the last column, or null when such a row is a bad record. */
    final @Nullable String extraColumns;

    final ExtraRows extraRows;

    /** Whether a stray quote is text; otherwise its row is a bad record. */
    final boolean lazyQuotes;

    final boolean doubtsComments;
    final boolean doubtsSeparator;
    final boolean doubtsHeader;

    private TextLayout(
            JsonNode options, boolean isTable, ExtraRows byDefault, JsonNode columns, @Nullable String extraColumns) {
        this.separator = separator(options);
        this.doubtsComments = isTable && !options.has("comment");
        Character mark = doubtsComments ? Character.valueOf('#') : character(options, "comment");
        this.comment = mark != null && mark == separator ? null : mark;
        this.skipRows = options.path("rowSkip").asInt();
        this.columns = columns.valueStream().map(JsonNode::asText).toList();
        this.extraColumns = extraColumns;
        this.extraRows = switch (options.path("extraRows").asText()) {
            case "read" -> ExtraRows.READ;
            case "skip" -> ExtraRows.SKIP;
            default -> byDefault;
        };
        this.lazyQuotes = !isTable || options.path("lazyQuotes").booleanValue();
        this.doubtsSeparator = !options.has("sep");
        this.doubtsHeader = !options.has("rowSkip");
    }

    /** For a {@code table}. Like the other two, it throws a {@link RuleException} for a bad option. */
    public static TextLayout ofTable(JsonNode options) {
        return new TextLayout(
                options,
                true,
                ExtraRows.DOUBT,
                options.path("columns"),
                options.path("extraColumns").textValue());
    }

    /** For a {@code transpose}, which has no comments. */
    public static TextLayout ofTransposed(JsonNode options) {
        return new TextLayout(options, false, ExtraRows.DOUBT, JsonArray.empty(), null);
    }

    /** For the {@code tsv} of a {@code lookup}. No row is bad: surplus cells go to a key that no step can name. */
    public static TextLayout ofLookup(JsonNode options) {
        return new TextLayout(
                JsonObject.of(options).with("rowSkip", IntNode.valueOf(0)),
                false,
                ExtraRows.SKIP_EMPTY,
                options.path("header"),
                "\0surplus");
    }

    /** The option {@code sep}, or a tab. */
    public static char separator(JsonNode options) {
        return requireNonNullElse(character(options, "sep"), '\t');
    }

    /** The first character of an option, or null when it is empty. YAML leaves a {@code \t} outside double quotes. */
    private static @Nullable Character character(JsonNode options, String key) {
        String text = options.path(key).asText("").replace("\\t", "\t");
        if (text.isEmpty()) {
            return null;
        }
        if (text.charAt(0) > 127 || "\"\r\n".indexOf(text.charAt(0)) >= 0) {
            throw new RuleException(
                    Diagnostic.of("expected an ASCII character other than a quote or a line break, found "
                                    + Json.describe(options.path(key)))
                            .under(key));
        }
        return text.charAt(0);
    }

    CsvScanner newScanner(boolean padded) {
        return new CsvScanner(
                separator,
                padded,
                lazyQuotes ? CsvScanner.Quotes.TEXT : CsvScanner.Quotes.FLAW,
                comment == null ? CsvScanner.NO_COMMENT : comment);
    }

    /** Throws a {@link DataException} for a quote that this layout does not allow. */
    void checkQuotes(CsvScanner rows, int row) {
        if (rows.flaw(row) == CsvScanner.Flaw.UNCLOSED) {
            throw Columns.misquoted(rows.flaw(row));
        }
        if (rows.flaw(row) != CsvScanner.Flaw.NONE) {
            throw strayQuote();
        }
    }

    /** The text of a cell, which is empty beyond the end of its row. */
    String cell(CsvScanner rows, int row, int column) {
        String text = column < rows.width(row) ? rows.text(row, column) : "";
        if (!lazyQuotes && text.indexOf('"') >= 0 && !rows.isQuoted(row, column)) {
            throw strayQuote();
        }
        return text;
    }

    private static DataException strayQuote() {
        return new DataException(
                "this row has a stray quote",
                "set lazyQuotes: true to read it as text, or put the cell in quotes and double those inside");
    }
}
