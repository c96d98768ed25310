package dev.remold.io.csv;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The first two and the last two columns of a table that is transposed, where units and totals would stand. */
final class Margins {
    private static final Pattern UNITS_HEADING = Pattern.compile("\\s*(?i:units?)\\s*");

    private final Map<Integer, List<String>> columns = new HashMap<>();
    private final int last;

    /** Column 0 has the keys. */
    Margins(List<String> header) {
        int named = header.size() - 1;
        while (named > 0 && header.get(named).isEmpty()) {
            named--;
        }
        last = named;
        if (last > 1) {
            List.of(1, 2, last - 1, last).forEach(column -> columns.put(column, new ArrayList<>()));
        }
    }

    /** Takes each row, the header first. */
    void add(List<String> row) {
        columns.forEach((column, cells) -> cells.add(row.get(column)));
    }

    /** By column, why it does not look like a record. */
    Map<Integer, String> doubts() {
        Map<Integer, String> doubts = new HashMap<>();
        if (last > 1) {
            int from = UNITS_HEADING.matcher(column(1, 0).get(0)).matches() ? 1 : 0;
            if (Annotations.isUnits(column(1, from), column(2, from))) {
                doubts.put(1, "the column beside the keys looks like units");
            }
            if (Annotations.isTotals(column(last, 0), column(last - 1, 0))) {
                doubts.put(last, "the last column looks like totals");
            }
        }
        return doubts;
    }

    private List<String> column(int index, int fromRow) {
        List<String> cells = columns.getOrDefault(index, List.of());
        return cells.subList(fromRow, cells.size());
    }
}
