package dev.remold.cli;

import dev.remold.Playbook;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Describes a playbook without running it. */
final class InspectCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        CommandSpec spec = Flags.command(
                "remold inspect", "Prints a playbook's parameters and the files that it would write, as JSON.");
        PlaybookFlags.addFiles(spec, false);
        PlaybookFlags.addTo(spec);
        Flags.flag(spec, "Draws the graph instead, as a Mermaid flowchart.", "--mermaid");
        EnvironmentFlags.addTo(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        Playbook playbook =
                PlaybookFlags.load(Flags.arguments(parsed)[0], EnvironmentFlags.environment(parsed), console);
        console.print(
                parsed.hasMatchedOption("--mermaid")
                        ? playbook.mermaid()
                        : playbook.inspect(PlaybookFlags.options(parsed, playbook, List.of())) + "\n");
        return Main.SUCCESS;
    }
}
