package dev.remold.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** Describes what rules may name. */
final class ListCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        CommandSpec spec =
                Flags.command("remold list", "Describes the rule types and converters, with their settings.");
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel("NAME")
                .description("Describes only this one.")
                .arity("0..*")
                .type(String[].class)
                .build());
        EnvironmentFlags.addPlugins(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        console.print(EnvironmentFlags.environment(parsed).describe(parsed.matchedPositionalValue(0, new String[0])));
        return Main.SUCCESS;
    }
}
