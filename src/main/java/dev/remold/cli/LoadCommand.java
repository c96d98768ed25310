package dev.remold.cli;

import dev.remold.Database;
import dev.remold.LoadOptions;
import dev.remold.LoadSummary;
import dev.remold.RunOptions;
import dev.remold.Source;
import dev.remold.SqlDialect;
import dev.remold.Transformation;
import dev.remold.spi.InputOutputException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Loads the rules' result into a database, or only prints the definitions of its tables. */
final class LoadCommand implements Subcommand {
    private final boolean loads;

    private LoadCommand(boolean loads) {
        this.loads = loads;
    }

    static Subcommand load() {
        return new LoadCommand(true);
    }

    static Subcommand ddl() {
        return new LoadCommand(false);
    }

    @Override
    public CommandSpec spec() {
        CommandSpec spec = loads
                ? Flags.command("remold load", "Loads a dump into SQLite or PostgreSQL, in one transaction.")
                : Flags.command("remold ddl", "Prints the definitions of the tables that a load would create.");
        Flags.required(
                spec, "INPUT", "A file, - for standard input, or a directory for a table per file.", "-i", "--input");
        if (loads) {
            Flags.required(
                    spec,
                    "DATABASE",
                    "A .sqlite file, or postgresql://USER@HOST:PORT/DATABASE with the password in PGPASSWORD.",
                    "--db");
            Flags.value(
                    spec,
                    LoadOptions.IfExists.class,
                    "ACTION",
                    "For a table that exists: fail (the default), append or replace.",
                    "--if-exists");
        } else {
            Flags.value(spec, SqlDialect.class, "DIALECT", "sqlite (the default) or postgresql.", "--dialect");
            Flags.value(spec, String.class, "DATABASE", "Takes the dialect from this, without connecting.", "--db");
        }
        Flags.value(spec, String.class, "NAME", "The table. Default: the collection's or the file's name.", "--table");
        Flags.flag(spec, "Makes linked tables of arrays of objects, in place of JSON columns.", "--child-tables");
        RuleFlags.addTo(spec);
        RunFlags.addTo(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        Database database = parsed.hasMatchedOption("--db") ? database(parsed) : null;
        SqlDialect dialect =
                parsed.matchedOptionValue("--dialect", database == null ? SqlDialect.SQLITE : database.dialect());
        RunOptions run = RunFlags.runOptions(parsed, console);
        Transformation rules = RuleFlags.rules(parsed, console);
        Source source = RunFlags.source(parsed, console);
        LoadSummary summary;
        try (Progress progress = new Progress(parsed, false)) {
            LoadOptions options = options(parsed).run(run.progress(progress));
            summary = loads && database != null
                    ? database.load(rules, source, options)
                    : dialect.rehearse(rules, source, options);
        }
        new SummaryPrinter(console.err(), !loads || parsed.hasMatchedOption("--quiet")).print(summary);
        if (!loads) {
            console.print(summary.ddl());
        }
        return Main.completed(summary.inputs().rejected());
    }

    private static Database database(ParseResult parsed) {
        try {
            return Database.of(parsed.matchedOptionValue("--db", ""));
        } catch (InputOutputException e) {
            throw Flags.usageError(parsed, "--db: " + e.getMessage());
        }
    }

    private static LoadOptions options(ParseResult parsed) {
        LoadOptions options =
                LoadOptions.defaults().ifExists(parsed.matchedOptionValue("--if-exists", LoadOptions.IfExists.FAIL));
        if (parsed.hasMatchedOption("--table")) {
            options = options.table(parsed.matchedOptionValue("--table", ""));
        }
        return parsed.hasMatchedOption("--child-tables") ? options.childTables() : options;
    }
}
