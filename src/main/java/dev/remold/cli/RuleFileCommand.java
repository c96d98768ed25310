package dev.remold.cli;

import dev.remold.Environment;
import dev.remold.Playbook;
import dev.remold.Transformation;
import dev.remold.spi.RemoldException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** A command that loads rule files and prints something about each. */
final class RuleFileCommand implements Subcommand {
    private final boolean explains;

    private RuleFileCommand(boolean explains) {
        this.explains = explains;
    }

    static Subcommand check() {
        return new RuleFileCommand(false);
    }

    static Subcommand explain() {
        return new RuleFileCommand(true);
    }

    @Override
    public CommandSpec spec() {
        CommandSpec spec = explains
                ? Flags.command(
                        "remold explain", "Prints which rules stream, which hold the whole collection, and why.")
                : Flags.command("remold check", "Reports every mistake in rule files, with line and column.");
        Flags.arguments(spec, "RULES", explains ? "1" : "1..*", "A rule file or a playbook.");
        PlaybookFlags.addTo(spec);
        EnvironmentFlags.addTo(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        Environment environment = EnvironmentFlags.environment(parsed);
        int status = Main.SUCCESS;
        for (String file : Flags.arguments(parsed)) {
            try {
                String plan = Playbook.isPlaybook(Path.of(file), environment)
                        ? explainPlaybook(Playbook.load(Path.of(file), environment), parsed)
                        : explainRules(Transformation.load(Path.of(file), environment), console);
                console.print(explains ? plan : file + ": no mistakes\n");
            } catch (RemoldException e) {
                console.report(e);
                status = Main.FAILURE;
            }
        }
        return status;
    }

    private static String explainPlaybook(Playbook playbook, ParseResult parsed) {
        return playbook.explain(PlaybookFlags.options(parsed, playbook, List.of()));
    }

    private static String explainRules(Transformation rules, Console console) {
        rules.warnings().forEach(console::warn);
        return rules.explain();
    }
}
