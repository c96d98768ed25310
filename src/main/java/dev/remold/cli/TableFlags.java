package dev.remold.cli;

import dev.remold.TableOptions;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The flags for CSV, TSV and pg-copy files. */
final class TableFlags {
    private TableFlags() {}

    static void addForInput(CommandSpec spec) {
        Flags.value(
                spec,
                String.class,
                "CHAR",
                "The separator of a CSV input, or tab. Default: found in the file.",
                "--separator");
        Flags.value(spec, int.class, "N", "Passes over lines above a CSV input's header.", "--skip-lines");
        Flags.value(spec, int.class, "N", "Leaves out the last rows of a CSV input, such as totals.", "--skip-last");
        Flags.value(spec, String.class, "A,B", "Names the columns of a CSV input that has no header.", "--header");
    }

    static void addForOutput(CommandSpec spec) {
        Flags.value(
                spec,
                TableOptions.Cells.class,
                "HOW",
                "For a CSV cell that looks like a formula: exact, or spreadsheet to keep it text. Default: stop.",
                "--cells");
        Flags.value(spec, String.class, "A,B", "Fixes the columns of a CSV, TSV or pg-copy output.", "--columns");
        Flags.value(
                spec, String.class, "CHAR", "The separator of a CSV output. Default: a comma.", "--output-separator");
    }

    /** The options with this flag applied, if it is one of these. */
    static TableOptions apply(OptionSpec option, TableOptions options) {
        return switch (option.longestName()) {
            case "--separator" -> options.separator(character(option.getValue()));
            case "--skip-lines" -> options.skipLines(option.getValue());
            case "--skip-last" -> options.skipLast(option.getValue());
            case "--header" -> options.header(names(option.getValue()));
            case "--cells" -> options.cells(option.getValue());
            case "--columns" -> options.columns(names(option.getValue()));
            case "--output-separator" -> options.outputSeparator(character(option.getValue()));
            default -> options;
        };
    }

    private static char character(String text) {
        if (text.equals("tab") || text.equals("\\t")) {
            return '\t';
        }
        if (text.length() != 1) {
            throw new IllegalArgumentException("expected one character or tab, found \"" + text + "\"");
        }
        return text.charAt(0);
    }

    private static List<String> names(String text) {
        return Arrays.stream(text.split(",", -1)).map(String::strip).toList();
    }
}
