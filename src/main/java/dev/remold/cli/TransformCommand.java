package dev.remold.cli;

import dev.remold.CollectionTransformation;
import dev.remold.Format;
import dev.remold.ProjectSummary;
import dev.remold.ProjectTransformation;
import dev.remold.RunOptions;
import dev.remold.Summary;
import dev.remold.Target;
import dev.remold.Transformation;
import dev.remold.spi.InputOutputException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The main job: applies a rule file to a file, a stream or a directory. */
final class TransformCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        CommandSpec spec = Flags.command(
                "remold",
                "Turns messy JSON dumps into what a database will accept.",
                "Applies the rules of -t, or without them converts between formats.");
        Flags.required(spec, "INPUT", "A file, - for standard input, or a directory for a project.", "-i", "--input");
        Flags.value(
                spec,
                String.class,
                "OUTPUT",
                "A file, replaced on success only, or an existing directory. Default: standard output.",
                "-o",
                "--output");
        RuleFlags.addTo(spec);
        Flags.value(
                spec,
                Format.class,
                "FORMAT",
                "Writes json, jsonl, csv, tsv, parquet or pg-copy, whatever the output's name.",
                "--to");
        TableFlags.addForOutput(spec);
        Flags.flag(spec, "Prints what the rules change, and writes no output.", "--diff");
        Flags.flag(spec, "Indents the output.", "--pretty");
        Flags.flag(
                spec, "Permits a whole result of null, which is otherwise taken for a misspelt path.", "--allow-null");
        RunFlags.addTo(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        RunOptions options = RunFlags.runOptions(parsed, console);
        if (parsed.hasMatchedOption("--diff")) {
            options = options.diff(console.text());
        }
        Transformation rules = RuleFlags.rules(parsed, console);
        String output = parsed.matchedOptionValue("--output", "-");
        if (output.isEmpty() || (output.endsWith("/") && !Files.isDirectory(Path.of(output)))) {
            throw new InputOutputException(
                    "the output \"" + output + "\" is not a directory", "create the directory first");
        }
        SummaryPrinter printer = new SummaryPrinter(console.err(), parsed.hasMatchedOption("--quiet"));
        if (rules instanceof ProjectTransformation project) {
            ProjectSummary summary = runProject(project, parsed, output, options);
            printer.print(summary);
            return Main.completed(summary.rejected());
        }
        Summary summary = runCollection((CollectionTransformation) rules, parsed, console, output, options);
        printer.print(summary);
        return Main.completed(summary.rejected());
    }

    private static Summary runCollection(
            CollectionTransformation rules, ParseResult parsed, Console console, String output, RunOptions options) {
        Target target = output.equals("-") ? Target.of(console.out(), "standard output") : Target.of(Path.of(output));
        try (Progress progress = new Progress(parsed, output.equals("-"))) {
            return rules.run(RunFlags.source(parsed, console), target, options.progress(progress));
        }
    }

    private static ProjectSummary runProject(
            ProjectTransformation project, ParseResult parsed, String output, RunOptions options) {
        Path input = Path.of(parsed.matchedOptionValue("--input", "-"));
        boolean previews = parsed.hasMatchedOption("--diff");
        if (!previews && output.equals("-") && Files.isDirectory(input)) {
            throw new InputOutputException("a project needs an output directory", "name one with -o");
        }
        try (Progress progress = new Progress(parsed, previews)) {
            return project.run(input, previews ? input : Path.of(output), options.progress(progress));
        }
    }
}
