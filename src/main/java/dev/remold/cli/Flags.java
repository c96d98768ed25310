package dev.remold.cli;

import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Short ways to declare a command and its flags. */
final class Flags {
    static {
        // picocli would load converters for these types by reflection.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
    }

    private Flags() {}

    static CommandSpec command(String name, String description) {
        CommandSpec spec = CommandSpec.create().name(name);
        spec.usageMessage().description(description, "");
        return spec;
    }

    /** The parser for a command, with the flags that all have. */
    static CommandLine parser(CommandSpec spec) {
        flag(spec, "Shows the stack trace of a failure.", "--debug");
        spec.addOption(OptionSpec.builder("-h", "--help")
                .description("Shows this help.")
                .usageHelp(true)
                .build());
        spec.addOption(OptionSpec.builder("--version")
                .description("Shows the version.")
                .versionHelp(true)
                .build());
        spec.usageMessage().sortOptions(false).abbreviateSynopsis(true).width(100);
        return new CommandLine(spec)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    static void flag(CommandSpec spec, String description, String... names) {
        spec.addOption(OptionSpec.builder(names).description(description).build());
    }

    static void value(CommandSpec spec, Class<?> type, String label, String description, String... names) {
        spec.addOption(option(label, description, names).type(type).build());
    }

    static void required(CommandSpec spec, String label, String description, String... names) {
        spec.addOption(option(label, description, names)
                .type(String.class)
                .required(true)
                .build());
    }

    private static OptionSpec.Builder option(String label, String description, String... names) {
        return OptionSpec.builder(names).description(description).paramLabel(label);
    }

    static ParameterException usageError(ParseResult parsed, String message) {
        return new ParameterException(parsed.commandSpec().commandLine(), message);
    }
}
