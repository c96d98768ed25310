package dev.remold.cli;

import dev.remold.Environment;
import dev.remold.Playbook;
import dev.remold.PlaybookOptions;
import dev.remold.PlaybookSummary;
import dev.remold.RunOptions;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Runs playbooks, one after another. */
final class RunCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        CommandSpec spec = Flags.command(
                "remold run", "Runs Sifter playbooks in turn. The files of each appear together, on success only.");
        PlaybookFlags.addFiles(spec, true);
        PlaybookFlags.addTo(spec);
        PlaybookFlags.addExec(spec);
        Flags.flag(spec, "Prints the plan first.", "-v", "--verbose");
        RunFlags.addCommon(spec);
        EnvironmentFlags.addTo(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        List<String> files = List.of(Flags.arguments(parsed));
        if (files.size() > 1 && (parsed.hasMatchedOption("--rejects") || parsed.hasMatchedOption("--report"))) {
            throw Flags.usageError(parsed, "--rejects and --report take one playbook at a time");
        }
        RunOptions how = RunFlags.options(parsed, console);
        Environment environment = EnvironmentFlags.environment(parsed);
        List<Playbook> playbooks = files.stream()
                .map(file -> PlaybookFlags.load(file, environment, console))
                .toList();
        SummaryPrinter printer = new SummaryPrinter(console.err(), parsed.hasMatchedOption("--quiet"));
        long rejected = 0;
        for (Playbook playbook : playbooks) {
            PlaybookOptions options = PlaybookFlags.options(parsed, playbook, playbooks);
            if (parsed.hasMatchedOption("--verbose")) {
                console.err().println(playbook.explain(options));
            }
            PlaybookSummary summary;
            try (Progress progress = new Progress(parsed, false)) {
                summary = playbook.run(options.onInputSize(progress::expect), how.progress(progress));
            }
            printer.print(summary);
            rejected += summary.rejected();
        }
        return Main.completed(rejected);
    }
}
