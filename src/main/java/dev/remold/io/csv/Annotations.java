package dev.remold.io.csv;

import dev.remold.spi.DataException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises the rows that people add to a table, and that would pass for records. */
final class Annotations {
    private static final Pattern TOTAL =
            Pattern.compile("\\s*(?i:(grand |sub)?totals?|sum|summe|gesamt(summe)?|totale|totaal):?\\s*");
    private static final Pattern UNIT =
            Pattern.compile("\\s*(?:[\\[(]\\D{1,12}[\\])]|\\p{Sc}|%|°[CF]?|EUR|USD|GBP|CHF|JPY|CNY"
                    + "|(?i:[kcm]?m|[km]?g|m?s|min|h|m?l|k?hz|k?wh?|v|[kmg]b|km/h|m/s|pcs))\\s*");
    private static final Pattern NUMBER = Pattern.compile("[\\h\\p{Sc}(+\\u2212-]*+\\d[\\d\\h.,'\\p{Sc}%)]*+");

    private Annotations() {}

    /** Whether the row is a word for a total and then numbers, and the row above it is not. */
    static boolean isTotals(CsvScanner rows, int row) {
        List<String> cells = cells(rows, row);
        return cells.size() > 1
                && TOTAL.matcher(cells.get(0)).matches()
                && (cells.size() < rows.width(row)
                        || Character.isUpperCase(cells.get(0).strip().charAt(0)))
                && cells.stream().skip(1).allMatch(cell -> NUMBER.matcher(cell).matches())
                && !cells(rows, row - 1).contains(cells.get(0));
    }

    /** Whether the row below the header has a unit and otherwise only dashes, all of them above numbers. */
    static boolean hasUnits(CsvScanner rows) {
        return rows.size() > 2 && rows.width(1) > 1 && isUnits(rows, 1);
    }

    static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    private static boolean isUnits(CsvScanner rows, int row) {
        boolean found = false;
        for (int column = 0; column < rows.width(row); column++) {
            if (!rows.lacksText(row, column)) {
                String cell = text(rows, row, column);
                boolean isUnit = UNIT.matcher(cell).matches();
                if ((!isUnit && !cell.equals("-"))
                        || !NUMBER.matcher(text(rows, row + 1, column)).matches()) {
                    return false;
                }
                found |= isUnit;
            }
        }
        return found;
    }

    private static List<String> cells(CsvScanner rows, int row) {
        return IntStream.range(0, rows.width(row))
                .filter(column -> !rows.lacksText(row, column))
                .mapToObj(column -> text(rows, row, column))
                .toList();
    }

    private static String text(CsvScanner rows, int row, int column) {
        try {
            return column < rows.width(row) ? rows.text(row, column) : "";
        } catch (DataException metAgainInOrder) {
            return "";
        }
    }
}
