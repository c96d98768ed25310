package dev.remold;

import dev.remold.spi.InputOutputException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the rule files under a directory on their inputs, and compares the results with their snapshots. */
public final class SnapshotTests {
    private SnapshotTests() {}

    /** Runs with the standard environment, in the {@linkplain SnapshotMode#ofProcess mode of the process}. */
    public static List<SnapshotResult> run(Path directory) {
        return run(directory, Environment.standard(), SnapshotMode.ofProcess());
    }

    /** One result for each snapshot, and one for each test that could not be run. Finding no test is an error. */
    public static List<SnapshotResult> run(Path directory, Environment environment, SnapshotMode mode) {
        return run(directory, environment, mode, PlaybookOptions.defaults());
    }

    /** Gives these options to every playbook, whose output directory is a temporary one all the same. */
    public static List<SnapshotResult> run(
            Path directory, Environment environment, SnapshotMode mode, PlaybookOptions playbooks) {
        if (!Files.isDirectory(directory)) {
            throw new InputOutputException(
                    directory + " is not a directory", "name the folder that has rules.yaml, or one above it");
        }
        List<SnapshotResult> results = new ArrayList<>();
        visit(directory, environment, mode, playbooks, results);
        if (results.isEmpty()) {
            throw new InputOutputException(
                    "there is no test under " + directory,
                    "a test is a folder with rules.yaml and an input, such as input.jsonl");
        }
        return List.copyOf(results);
    }

    private static void visit(
            Path folder,
            Environment environment,
            SnapshotMode mode,
            PlaybookOptions playbooks,
            List<SnapshotResult> results) {
        List<Path> entries = SnapshotCase.entries(folder);
        List<Path> ruleFiles = entries.stream().filter(SnapshotCase::isRuleFile).toList();
        if (ruleFiles.size() == 1) {
            new SnapshotCase(folder, mode, results::add).run(ruleFiles.get(0), environment, playbooks);
        } else if (!ruleFiles.isEmpty()) {
            results.add(SnapshotResult.failed(folder, "there are several rule files; give each a folder of its own"));
        } else if (entries.stream().anyMatch(SnapshotCase::isInput)) {
            results.add(SnapshotResult.failed(folder, "there is an input, but no rules.yaml"));
        }
        for (Path entry : entries) {
            // The folders of a test are its data, unless they have rules of their own.
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                    && (ruleFiles.isEmpty()
                            || SnapshotCase.entries(entry).stream().anyMatch(SnapshotCase::isRuleFile))) {
                visit(entry, environment, mode, playbooks, results);
            }
        }
    }
}
