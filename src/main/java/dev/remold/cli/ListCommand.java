package dev.remold.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Describes what rules may name. */
final class ListCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        CommandSpec spec =
                Flags.command("remold list", "Describes the rule types and converters, with their settings.");
        Flags.arguments(spec, "NAME", "0..*", "Describes only these.");
        EnvironmentFlags.addPlugins(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        console.print(EnvironmentFlags.environment(parsed).describe(Flags.arguments(parsed)));
        return Main.SUCCESS;
    }
}
