package dev.remold.cli;

import dev.remold.Environment;
import dev.remold.Format;
import dev.remold.RunOptions;
import dev.remold.spi.DataException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The commands and their flags. Only the command that is called is built, and without reflection, to start fast. */
final class Flags {
    static final String TRANSFORM = "remold";
    static final String CHECK = "remold check";
    static final String EXPLAIN = "remold explain";

    static {
        // picocli would load converters for these types by reflection.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
    }

    private Flags() {}

    /** The command that the first argument names. */
    static CommandLine commandLine(String[] args) {
        CommandSpec spec =
                switch (args.length == 0 ? "" : args[0]) {
                    case "check" ->
                        onRuleFiles(CHECK, "1..*", "Reports every mistake in rule files, with line and column.");
                    case "explain" ->
                        onRuleFiles(
                                EXPLAIN, "1", "Prints which rules stream, which hold the whole collection, and why.");
                    default -> transform();
                };
        pair(spec, "--arg", "NAME TEXT", "Sets $NAME in jq rules to a string.");
        pair(spec, "--argjson", "NAME JSON", "Sets $NAME in jq rules to a JSON value.");
        spec.addOption(value("NAME", "Lets jq rules read this environment variable.", "--env")
                .type(String[].class)
                .build());
        spec.addOption(value("DIR", "Lets jq rules import modules from this folder.", "-L")
                .type(String[].class)
                .build());
        spec.addOption(flag("Shows the stack trace of a failure.", "--debug").build());
        spec.addOption(flag("Shows this help.", "-h", "--help").usageHelp(true).build());
        spec.addOption(flag("Shows the version.", "--version").versionHelp(true).build());
        spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).width(100);
        return new CommandLine(spec)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static CommandSpec transform() {
        CommandSpec spec = CommandSpec.create().name(TRANSFORM);
        spec.usageMessage()
                .customSynopsis(
                        "remold -t RULES -i INPUT [-o OUTPUT] [OPTIONS]",
                        "       remold check RULES...",
                        "       remold explain RULES")
                .description("Turns messy JSON dumps into what a database will accept.", "")
                .footer("", "Exit codes: 0 for success, 2 for a wrong flag, 1 for any other failure.");
        spec.addOption(value("RULES", "The rule file: a bucket, collection or project.", "-t", "--transformation")
                .required(true)
                .build());
        spec.addOption(value("INPUT", "A file, - for standard input, or a directory for a project.", "-i", "--input")
                .required(true)
                .build());
        spec.addOption(value(
                        "OUTPUT",
                        "A file, replaced on success only, or an existing directory. Default: standard output.",
                        "-o",
                        "--output")
                .build());
        spec.addOption(value("CONTAINER.NAME", "Applies this collection of a project to one file.", "-a", "--address")
                .build());
        spec.addOption(flag("Reads and writes JSON Lines, whatever the file names.", "--jsonl")
                .build());
        spec.addOption(value("FORMAT", "Reads json or jsonl, whatever the input's name.", "--from")
                .type(Format.class)
                .build());
        spec.addOption(value("FORMAT", "Writes json or jsonl, whatever the output's name.", "--to")
                .type(Format.class)
                .build());
        spec.addOption(flag("Indents the output.", "--pretty").build());
        spec.addOption(flag("Permits a whole result of null.", "--allow-null").build());
        spec.addOption(value("N", "The number of workers. Default: one for each core.", "--threads")
                .type(int.class)
                .build());
        spec.addOption(value("N", "How deep values may be nested. Default: 1000.", "--max-depth")
                .type(int.class)
                .build());
        spec.addOption(value("N", "The size of the largest record. Default: 256.", "--max-record-mb")
                .type(int.class)
                .build());
        spec.addOption(flag("Hides the progress bar and the summary, but not warnings.", "-q", "--quiet")
                .build());
        return spec;
    }

    private static CommandSpec onRuleFiles(String name, String arity, String description) {
        CommandSpec spec = CommandSpec.create().name(name);
        spec.usageMessage().description(description, "");
        return spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("RULES")
                .description("A rule file.")
                .index(arity.equals("1") ? "0" : "0..*")
                .arity(arity)
                .required(true)
                .type(String[].class)
                .build());
    }

    private static OptionSpec.Builder flag(String description, String... names) {
        return OptionSpec.builder(names).description(description);
    }

    private static OptionSpec.Builder value(String label, String description, String... names) {
        return flag(description, names).paramLabel(label).type(String.class);
    }

    private static void pair(CommandSpec spec, String name, String label, String description) {
        spec.addOption(value(label, description, name)
                .arity("2")
                .hideParamSyntax(true)
                .type(String[].class)
                .build());
    }

    /** What the flags let the rules see. */
    static Environment environment(ParseResult parsed) {
        Environment environment = Environment.standard();
        String[] texts = parsed.matchedOptionValue("--arg", new String[0]);
        for (int i = 0; i < texts.length; i += 2) {
            environment = environment.withVariable(texts[i], texts[i + 1]);
        }
        String[] values = parsed.matchedOptionValue("--argjson", new String[0]);
        for (int i = 0; i < values.length; i += 2) {
            try {
                environment = environment.withJsonVariable(values[i], values[i + 1]);
            } catch (DataException e) {
                throw usageError(parsed, "--argjson " + values[i] + ": " + e.getMessage());
            }
        }
        for (String name : parsed.matchedOptionValue("--env", new String[0])) {
            environment = environment.withEnvironmentVariable(name);
        }
        for (String folder : parsed.matchedOptionValue("-L", new String[0])) {
            environment = environment.withModuleFolder(Path.of(folder));
        }
        return environment;
    }

    /** How the flags want a run done. */
    static RunOptions runOptions(ParseResult parsed) {
        RunOptions options = RunOptions.defaults();
        if (parsed.hasMatchedOption("--jsonl")) {
            options = options.from(Format.JSONL).to(Format.JSONL);
        }
        for (OptionSpec option : parsed.matchedOptions()) {
            try {
                options = switch (option.longestName()) {
                    case "--from" -> options.from(option.getValue());
                    case "--to" -> options.to(option.getValue());
                    case "--pretty" -> options.pretty();
                    case "--allow-null" -> options.allowNull();
                    case "--threads" -> options.threads(option.getValue());
                    case "--max-depth" -> options.maxDepth(option.getValue());
                    case "--max-record-mb" -> options.maxRecordMegabytes(option.getValue());
                    default -> options;
                };
            } catch (IllegalArgumentException e) {
                throw usageError(parsed, option.longestName() + ": " + e.getMessage());
            }
        }
        return options;
    }

    private static ParameterException usageError(ParseResult parsed, String message) {
        return new ParameterException(parsed.commandSpec().commandLine(), message);
    }
}
