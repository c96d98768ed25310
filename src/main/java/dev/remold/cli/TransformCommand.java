package dev.remold.cli;

import dev.remold.BucketTransformation;
import dev.remold.CollectionAddress;
import dev.remold.CollectionTransformation;
import dev.remold.Environment;
import dev.remold.ProjectSummary;
import dev.remold.ProjectTransformation;
import dev.remold.RunOptions;
import dev.remold.Source;
import dev.remold.Summary;
import dev.remold.Target;
import dev.remold.Transformation;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.RuleException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.ParseResult;

/** The main job: applies a rule file to a file, a stream or a directory. */
final class TransformCommand {
    private final ParseResult parsed;
    private final Console console;
    private final String input;
    private final String output;
    private final boolean quiet;

    TransformCommand(ParseResult parsed, Console console) {
        this.parsed = parsed;
        this.console = console;
        this.input = parsed.matchedOptionValue("--input", "-");
        this.output = parsed.matchedOptionValue("--output", "-");
        this.quiet = parsed.hasMatchedOption("--quiet");
    }

    void run(Environment environment) {
        RunOptions options = Flags.runOptions(parsed);
        Transformation rules =
                Transformation.load(Path.of(parsed.matchedOptionValue("--transformation", "")), environment);
        if (output.isEmpty() || (output.endsWith("/") && !Files.isDirectory(Path.of(output)))) {
            throw new InputOutputException(
                    "the output \"" + output + "\" is not a directory", "create the directory first");
        }
        SummaryPrinter printer = new SummaryPrinter(console.err(), quiet);
        if (rules instanceof ProjectTransformation project && !parsed.hasMatchedOption("--address")) {
            printer.print(runProject(project, options));
        } else {
            printer.print(runCollection(collection(rules), options));
        }
    }

    private CollectionTransformation collection(Transformation rules) {
        if (rules instanceof ProjectTransformation project) {
            return project.get(CollectionAddress.parse(parsed.matchedOptionValue("--address", "")));
        }
        if (parsed.hasMatchedOption("--address")) {
            throw new RuleException(
                    Diagnostic.of("--address picks a collection of a project, and this rule file is not a project")
                            .withHelp("leave out --address"));
        }
        return rules instanceof BucketTransformation bucket ? bucket.asCollection() : (CollectionTransformation) rules;
    }

    private Summary runCollection(CollectionTransformation rules, RunOptions options) {
        Source source = input.equals("-") ? Source.of(console.in(), "standard input") : Source.of(Path.of(input));
        Target target = output.equals("-") ? Target.of(console.out(), "standard output") : Target.of(Path.of(output));
        try (Progress progress = progress()) {
            return rules.run(source, target, options.progress(progress));
        }
    }

    private ProjectSummary runProject(ProjectTransformation project, RunOptions options) {
        if (output.equals("-") && Files.isDirectory(Path.of(input))) {
            throw new InputOutputException("a project needs an output directory", "name one with -o");
        }
        try (Progress progress = progress()) {
            return project.run(Path.of(input), Path.of(output), options.progress(progress));
        }
    }

    /** Java cannot tell which of its streams are terminals, so the launcher says. */
    private Progress progress() {
        boolean dataOnTerminal = output.equals("-") && Boolean.getBoolean("remold.stdout.terminal");
        return new Progress(Boolean.getBoolean("remold.stderr.terminal") && !quiet && !dataOnTerminal, Path.of(input));
    }
}
