package dev.remold.cli;

import dev.remold.BucketTransformation;
import dev.remold.CollectionAddress;
import dev.remold.CollectionTransformation;
import dev.remold.ProjectTransformation;
import dev.remold.RunOptions;
import dev.remold.Source;
import dev.remold.Transformation;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The flags that name the rules to apply. */
final class RuleFlags {
    private RuleFlags() {}

    static void addTo(CommandSpec spec) {
        Flags.value(
                spec,
                String.class,
                "RULES",
                "The rule file: a bucket, collection or project. Default: no rules.",
                "-t",
                "--transformation");
        Flags.value(
                spec,
                String.class,
                "CONTAINER.NAME",
                "Applies this collection of a project to one file.",
                "-a",
                "--address");
        Flags.value(
                spec,
                RunOptions.Unmatched.class,
                "ACTION",
                "For a file that a project has no rules for: skip (the default), copy or fail.",
                "--unmatched");
        EnvironmentFlags.addTo(spec);
    }

    /** A project, to be run on a directory, or else a collection. */
    static Transformation rules(ParseResult parsed, Console console) {
        Transformation rules = parsed.hasMatchedOption("--transformation")
                ? load(parsed)
                : CollectionTransformation.builder().build();
        rules.warnings().forEach(console::warn);
        return addressed(rules, parsed);
    }

    private static Transformation load(ParseResult parsed) {
        Path file = Path.of(parsed.matchedOptionValue("--transformation", ""));
        for (String flag : List.of("--output", "--rejects", "--report", "--html")) {
            Object output = parsed.matchedOptionValue(flag, null);
            if (output != null) {
                Source.of(file).checkNotReplacedBy(Path.of(output.toString()), flag);
            }
        }
        return Transformation.load(file, EnvironmentFlags.environment(parsed));
    }

    /** The part of a rule file that the flags ask for. */
    static Transformation addressed(Transformation rules, ParseResult parsed) {
        if (!parsed.hasMatchedOption("--address")) {
            return rules instanceof BucketTransformation bucket ? bucket.asCollection() : rules;
        }
        if (rules instanceof ProjectTransformation project) {
            return project.get(CollectionAddress.parse(parsed.matchedOptionValue("--address", "")));
        }
        throw new RuleException(
                Diagnostic.of("--address picks a collection of a project, and this rule file is not a project")
                        .withHelp("leave out --address"));
    }
}
