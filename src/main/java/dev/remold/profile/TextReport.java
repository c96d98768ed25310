package dev.remold.profile;

import java.util.ArrayList;
import java.util.List;

/** A description as a table for the terminal. Nothing in it can steer one. */
public final class TextReport {
    private static final List<String> HEADINGS = List.of("PATH", "PRESENT", "TYPE", "COUNT", "RANGE", "EXAMPLES");
    private static final int PRESENT = 1;
    private static final int COUNT = 3;
    private static final int EXAMPLES = 5;
    private static final int LINE = 140;
    private static final int LEAST_EXAMPLES = 30;

    /** A wider cell pushes its own line to the right, and not the whole table. */
    private static final int WIDEST = 60;

    private TextReport() {}

    public static String of(Dump dump) {
        StringBuilder text = new StringBuilder();
        text.append(Visible.escape(dump.origin().input()) + ": " + dump.summary() + "\n");
        if (!dump.leftOut().isEmpty()) {
            text.append(dump.leftOut()).append('\n');
        }
        if (!dump.rows().isEmpty()) {
            appendTable(text.append('\n'), cells(dump));
        }
        List<String> conflicts = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Row row : dump.rows()) {
            row.conflicts().forEach(conflict -> conflicts.add("! " + row.shownPath() + "  " + conflict + "\n"));
            if (!row.note().isEmpty()) {
                notes.add("  " + row.shownPath() + "  " + row.note() + "\n");
            }
        }
        return text + section("Conflicts", conflicts) + section("Notes", notes);
    }

    private static String section(String title, List<String> lines) {
        return lines.isEmpty() ? "" : "\n" + title + "\n" + String.join("", lines);
    }

    private static List<List<String>> cells(Dump dump) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(new ArrayList<>(HEADINGS));
        lines.get(0).set(0, "  " + HEADINGS.get(0));
        for (Row row : dump.rows()) {
            String path = (row.conflicts().isEmpty() ? "  " : "! ") + row.shownPath();
            String present = row.presence();
            for (Row.Type type : row.types()) {
                lines.add(List.of(
                        path, present, type.name(), Counts.of(type.count()), type.range(), type.shownExamples()));
                path = "";
                present = "";
            }
        }
        return lines;
    }

    private static void appendTable(StringBuilder text, List<List<String>> lines) {
        int[] widths = new int[EXAMPLES];
        int room = LINE;
        for (int column = 0; column < EXAMPLES; column++) {
            for (List<String> cells : lines) {
                widths[column] = Math.max(widths[column], Math.min(WIDEST, Visible.width(cells.get(column))));
            }
            room -= widths[column] + 2;
        }
        for (List<String> cells : lines) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < EXAMPLES; column++) {
                String cell = cells.get(column);
                String padding = " ".repeat(Math.max(0, widths[column] - Visible.width(cell)));
                line.append(column == PRESENT || column == COUNT ? padding + cell : cell + padding)
                        .append("  ");
            }
            line.append(cut(cells.get(EXAMPLES), Math.max(room, LEAST_EXAMPLES)));
            text.append(line.toString().stripTrailing()).append('\n');
        }
    }

    private static String cut(String text, int codePoints) {
        return text.codePointCount(0, text.length()) <= codePoints
                ? text
                : text.substring(0, text.offsetByCodePoints(0, codePoints - 1)) + Tally.ELLIPSIS;
    }
}
