package dev.remold.cli;

import dev.remold.Environment;
import dev.remold.SnapshotMode;
import dev.remold.SnapshotResult;
import dev.remold.SnapshotTests;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Runs snapshot tests. */
final class TestCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        CommandSpec spec = Flags.command(
                "remold test",
                "Runs the rule files under a directory, and compares each result with its snapshot.",
                "A missing snapshot is created, or with CI=true is a failure.");
        Flags.arguments(
                spec,
                "DIR",
                "1..*",
                "A folder with rules.yaml or playbook.yaml and an input, or one above such folders.");
        Flags.flag(spec, "Stores the results as the new snapshots.", "--snapshot-update");
        PlaybookFlags.addExec(spec);
        EnvironmentFlags.addTo(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        Environment environment = EnvironmentFlags.environment(parsed);
        SnapshotMode mode =
                parsed.hasMatchedOption("--snapshot-update") ? SnapshotMode.UPDATE : SnapshotMode.ofProcess();
        Map<SnapshotResult.Outcome, Integer> counts = new TreeMap<>();
        for (String directory : Flags.arguments(parsed)) {
            for (SnapshotResult result :
                    SnapshotTests.run(Path.of(directory), environment, mode, PlaybookFlags.granted(parsed))) {
                console.print(result + "\n");
                counts.merge(result.outcome(), 1, Integer::sum);
            }
        }
        StringJoiner total = new StringJoiner(", ", "", ".\n");
        counts.forEach(
                (outcome, count) -> total.add(count + " " + outcome.name().toLowerCase(Locale.ROOT)));
        console.print(total.toString());
        if (counts.containsKey(SnapshotResult.Outcome.FAILED)) {
            console.print("If a new result is right, store it with --snapshot-update.\n");
            return Main.FAILURE;
        }
        return Main.SUCCESS;
    }
}
