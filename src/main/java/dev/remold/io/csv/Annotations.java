package dev.remold.io.csv;

import dev.remold.spi.DataException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises the rows and columns that people add to a table, and that would pass for records. */
final class Annotations {
    private static final Pattern TOTAL =
            Pattern.compile("\\s*(?i:(grand |sub)?totals?|sum|summe|gesamt(summe)?|totale|totaal):?\\s*");
    private static final Pattern UNIT =
            Pattern.compile("\\s*(?:[\\[(]\\D{1,12}[\\])]|\\p{Sc}|%|°[CF]?|EUR|USD|GBP|CHF|JPY|CNY"
                    + "|(?i:[kcm]?m|[km]?g|m?s|min|h|m?l|k?hz|k?wh?|v|[kmg]b|km/h|m/s|pcs))\\s*");
    private static final Pattern NUMBER = Pattern.compile("[\\h\\p{Sc}(+\\u2212-]*+\\d[\\d\\h.,'\\p{Sc}%)]*+");

    private Annotations() {}

    static boolean isTotals(CsvScanner rows, int row) {
        return isTotals(cells(rows, row), cells(rows, row - 1));
    }

    /** Whether the cells are a word for a total and then numbers, and those before them do not have that word. */
    static boolean isTotals(List<String> cells, List<String> before) {
        List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
        return filled.size() > 1
                && TOTAL.matcher(filled.get(0)).matches()
                && (filled.size() < cells.size()
                        || Character.isUpperCase(filled.get(0).strip().charAt(0)))
                && filled.stream().skip(1).allMatch(Annotations::isNumber)
                && !before.contains(filled.get(0));
    }

    /** Whether the row below the header is units. */
    static boolean hasUnits(CsvScanner rows) {
        return rows.size() > 2 && rows.width(1) > 1 && isUnits(cells(rows, 1), cells(rows, 2));
    }

    /** Whether the cells are a unit and otherwise only dashes, each with a number as its counterpart in {@code next}. */
    static boolean isUnits(List<String> cells, List<String> next) {
        boolean found = false;
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            if (!cell.isEmpty()) {
                boolean isUnit = UNIT.matcher(cell).matches();
                if ((!isUnit && !cell.equals("-")) || i >= next.size() || !isNumber(next.get(i))) {
                    return false;
                }
                found |= isUnit;
            }
        }
        return found;
    }

    static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    private static List<String> cells(CsvScanner rows, int row) {
        return IntStream.range(0, rows.width(row))
                .mapToObj(column -> rows.lacksText(row, column) ? "" : text(rows, row, column))
                .toList();
    }

    private static String text(CsvScanner rows, int row, int column) {
        try {
            return rows.text(row, column);
        } catch (DataException metAgainInOrder) {
            return "";
        }
    }
}
