package dev.remold.io.csv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a file, which make its rows into records. One without a name must stay empty, and is left out. */
final class Columns {
    private static final String ABOVE = "if the names are not in the first line, pass --skip-lines N or --header NAMES";

    private final @Nullable String[] all;
    private final String[] named;

    /** The cells that a row must have: those through the last column with a name. */
    private final int needed;

    Columns(@Nullable String[] all) {
        this.all = all;
        this.named =
                Arrays.stream(all).filter(Objects::nonNull).map(Members::name).toArray(String[]::new);
        int width = all.length;
        while (width > 0 && all[width - 1] == null) {
            width--;
        }
        this.needed = width;
    }

    /** The names in a row. Bare ones lose the spaces around them. */
    static Columns of(CsvScanner rows, int row) {
        @Nullable String[] names = new String[rows.width(row)];
        for (int i = 0; i < names.length; i++) {
            String text = rows.text(row, i);
            names[i] = rows.lacksText(row, i) ? null : rows.isQuoted(row, i) ? text : text.strip();
        }
        if (rows.filled(row) == names.length - 1) {
            // Data frames leave the name of their first column empty, and the key "" is written in quotes.
            for (int i = 0; i < names.length; i++) {
                if (names[i] == null && (i == 0 || rows.isQuoted(row, i))) {
                    names[i] = "";
                }
            }
        }
        return new Columns(names);
    }

    int width() {
        return all.length;
    }

    @Nullable
    String repeatedName() {
        Set<String> seen = new HashSet<>();
        return Arrays.stream(named).filter(name -> !seen.add(name)).findFirst().orElse(null);
    }

    /** Why the row does not suit these columns, or null. */
    @Nullable
    DataException misfit(CsvScanner rows, int row) {
        if (rows.flaw(row) != CsvScanner.Flaw.NONE) {
            return misquoted(rows.flaw(row));
        }
        int width = rows.width(row);
        if (width == named.length && width == all.length) {
            return null;
        }
        if (width < needed && rows.filled(row) > 0) {
            return miscounted(width, "add the missing separators, and put text with a line break in quotes");
        }
        for (int i = 0; i < width; i++) {
            if ((i >= all.length || all[i] == null) && !rows.lacksText(row, i)) {
                return i >= all.length
                        ? miscounted(width, "put text that holds the separator in quotes")
                        : new DataException(
                                "column " + (i + 1) + " has a value, but no name in the header", "name it; " + ABOVE);
            }
        }
        return null;
    }

    private DataException miscounted(int width, String help) {
        return new DataException(
                "this row has " + width + (width == 1 ? " cell" : " cells") + ", and the header has " + all.length,
                help + "; " + ABOVE);
    }

    static DataException misquoted(CsvScanner.Flaw flaw) {
        String help = "put the whole cell in quotes, and write each quote inside it twice";
        return flaw == CsvScanner.Flaw.UNCLOSED
                ? DataException.fatal(Diagnostic.of("a quote that opens in this row is never closed")
                        .withHelp("check that the file is whole; " + help))
                : new DataException("a cell goes on after its closing quote", help);
    }

    JsonNode record(CsvScanner rows, int row) {
        DataException misfit = misfit(rows, row);
        if (misfit != null) {
            throw misfit;
        }
        JsonNode[] values = new JsonNode[named.length];
        int width = rows.width(row);
        for (int i = 0, next = 0; i < needed; i++) {
            if (all[i] != null) {
                values[next++] =
                        i >= width || rows.isEmpty(row, i) ? NullNode.instance : TextNode.valueOf(rows.text(row, i));
            }
        }
        return JsonObject.wrap(named, values);
    }
}
