package dev.remold.cli;

import dev.remold.Format;
import dev.remold.RunOptions;
import dev.remold.Selection;
import dev.remold.Source;
import dev.remold.TableOptions;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The flags that say how an input is read and worked on, for every command that has one. */
final class RunFlags {
    private RunFlags() {}

    static void addTo(CommandSpec spec) {
        Flags.flag(spec, "Reads and writes JSON as JSON Lines, whatever the file names.", "--jsonl");
        Flags.value(
                spec,
                Format.class,
                "FORMAT",
                "Reads json, jsonl, csv, tsv, parquet, avro, bson, yaml, xml, sqlite or sql, whatever the input's name.",
                "--from");
        TableFlags.addForInput(spec);
        Flags.value(spec, String.class, "NAME", "The element of an XML input that is a record.", "--element");
        Flags.value(spec, String.class, "NAME", "The table to read from an SQLite file or SQL dump.", "--from-table");
        Flags.value(spec, String.class, "SQL", "The SELECT that gives the records of an SQLite file.", "--query");
        addCommon(spec);
    }

    /** Those that do not depend on a format. */
    static void addCommon(CommandSpec spec) {
        Flags.value(spec, int.class, "N", "The number of workers. Default: one for each core.", "--threads");
        Flags.value(spec, int.class, "N", "How deep values may be nested. Default: 1000.", "--max-depth");
        Flags.value(spec, int.class, "N", "The size of the largest record, in MB. Default: 256.", "--max-record-mb");
        Flags.value(spec, Path.class, "DIR", "Where temporary files go. Default: TMPDIR.", "--tmp-dir");
        Flags.value(spec, long.class, "N", "Reads only the first N records.", "--limit");
        Flags.value(spec, Path.class, "FILE", "Sets bad records aside in this file, and goes on.", "--rejects");
        Flags.value(spec, long.class, "N", "Fails when more than N records are set aside.", "--max-rejects");
        Flags.value(spec, Path.class, "FILE", "Writes the summary as JSON.", "--report");
        Flags.value(spec, Path.class, "DIR", "Keeps the markers of plug-ins here until they are cleared.", "--state");
        Flags.flag(spec, "Hides the progress bar and the summary, but not warnings.", "-q", "--quiet");
    }

    /** The input that {@code -i} names. */
    static Source source(ParseResult parsed, Console console) {
        String input = parsed.matchedOptionValue("--input", "-");
        return input.equals("-") ? Source.of(console.in(), "standard input") : Source.of(Path.of(input));
    }

    /** How the flags want a run done. */
    static RunOptions runOptions(ParseResult parsed, Console console) {
        if (parsed.hasMatchedOption("--max-rejects") && !parsed.hasMatchedOption("--rejects")) {
            throw Flags.usageError(parsed, "--max-rejects needs --rejects FILE");
        }
        // No method reference to a picocli class here: it would keep that class out of the stored ones.
        int selections = 0;
        for (String flag : List.of("--element", "--from-table", "--query")) {
            selections += parsed.hasMatchedOption(flag) ? 1 : 0;
        }
        if (selections > 1) {
            throw Flags.usageError(parsed, "give only one of --element, --from-table and --query");
        }
        return options(parsed, console);
    }

    /** The same for a playbook, which has a rejects file of its own. */
    static RunOptions options(ParseResult parsed, Console console) {
        RunOptions options = RunOptions.defaults().onMarker(console.err()::println);
        TableOptions table = TableOptions.defaults();
        for (OptionSpec option : parsed.matchedOptions()) {
            try {
                table = TableFlags.apply(option, table);
                options = switch (option.longestName()) {
                    case "--jsonl" -> options.jsonLines();
                    case "--from" -> options.from(option.getValue());
                    case "--element" -> options.select(Selection.element(option.getValue()));
                    case "--from-table" -> options.select(Selection.table(option.getValue()));
                    case "--query" -> options.select(Selection.query(option.getValue()));
                    case "--to" -> options.to(option.getValue());
                    case "--pretty" -> options.pretty();
                    case "--allow-null" -> options.allowNull();
                    case "--threads" -> options.threads(option.getValue());
                    case "--max-depth" -> options.maxDepth(option.getValue());
                    case "--max-record-mb" -> options.maxRecordMegabytes(option.getValue());
                    case "--tmp-dir" -> options.tmpDir(option.getValue());
                    case "--limit" -> options.limit(option.getValue());
                    case "--rejects" -> options.rejects(option.getValue());
                    case "--max-rejects" -> options.maxRejects(option.getValue());
                    case "--report" -> options.report(option.getValue());
                    case "--state" -> options.state(option.getValue());
                    case "--unmatched" -> options.unmatched(option.getValue());
                    default -> options;
                };
            } catch (IllegalArgumentException e) {
                throw Flags.usageError(parsed, option.longestName() + ": " + e.getMessage());
            }
        }
        return options.table(table);
    }
}
