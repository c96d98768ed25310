package dev.remold;

import dev.remold.io.IoFailures;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.RemoldException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A folder with a rule file, its inputs, and the snapshots of their results. */
final class SnapshotCase {
    private static final String INPUT = "input";
    private static final String EXPECTED = "expected";

    private final Path folder;
    private final SnapshotMode mode;
    private final Consumer<SnapshotResult> results;
    private final List<String> warnings = new ArrayList<>();

    /** The snapshots that nothing has been compared with yet. */
    private final Set<Path> unused = new TreeSet<>();

    SnapshotCase(Path folder, SnapshotMode mode, Consumer<SnapshotResult> results) {
        this.folder = folder;
        this.mode = mode;
        this.results = results;
    }

    static boolean isRuleFile(Path file) {
        return List.of("rules.yaml", "rules.yml", "rules.json", "playbook.yaml", "playbook.yml")
                .contains(name(file));
    }

    static boolean isInput(Path file) {
        return isNamed(file, INPUT);
    }

    /** Such as {@code input.csv} or {@code input-empty.csv}, but not an editor's backup. */
    private static boolean isNamed(Path file, String word) {
        return name(file).matches(word + "[-_.].*[^~]") && Files.isRegularFile(file);
    }

    /** In the order of their names, without the hidden ones. */
    static List<Path> entries(Path folder) {
        try (Stream<Path> listed = Files.list(folder)) {
            return listed.filter(entry -> !name(entry).startsWith(".")).sorted().toList();
        } catch (IOException e) {
            throw IoFailures.reading(folder.toString(), e);
        }
    }

    void run(Path ruleFile, Environment environment, PlaybookOptions playbooks) {
        attempt(ruleFile, () -> {
            if (Playbook.isPlaybook(ruleFile, environment)) {
                Playbook playbook = Playbook.load(ruleFile, environment);
                compareFolder(
                        ruleFile,
                        output -> PlaybookSnapshots.run(playbook, playbooks, options(), output)
                                .inputs()
                                .forEach(this::noteWarnings));
                return;
            }
            Transformation rules = Transformation.load(ruleFile, environment);
            rules.warnings().forEach(warning -> warnings.add("warning: " + warning));
            if (rules instanceof ProjectTransformation project) {
                compareFolder(ruleFile, output -> runProject(project, output));
            } else {
                compareFiles(
                        ruleFile,
                        rules instanceof BucketTransformation bucket
                                ? bucket.asCollection()
                                : (CollectionTransformation) rules);
            }
        });
    }

    private void attempt(Path culprit, Runnable work) {
        try {
            work.run();
        } catch (RemoldException e) {
            List<String> errors =
                    e.diagnostics().stream().map(each -> "error: " + each).toList();
            report(new SnapshotResult(culprit, SnapshotResult.Outcome.FAILED, errors));
        }
    }

    /** Each {@code inputX} has the snapshot {@code expectedX}, in a format of its own. */
    private void compareFiles(Path ruleFile, CollectionTransformation rules) {
        List<Path> entries = entries(folder);
        entries.stream().filter(entry -> isNamed(entry, EXPECTED)).forEach(unused::add);
        List<Path> inputs = entries.stream().filter(SnapshotCase::isInput).toList();
        if (inputs.isEmpty()) {
            report(SnapshotResult.failed(ruleFile, "there is no input; put one beside it, such as input.jsonl"));
            return;
        }
        Set<String> stems = new HashSet<>();
        for (Path input : inputs) {
            String stem = EXPECTED + ProjectDirectory.collectionName(input).substring(INPUT.length());
            if (!stems.add(stem)) {
                report(SnapshotResult.failed(input, "two inputs would share the snapshot " + stem + "; rename one"));
                continue;
            }
            Format format = Format.named(input);
            Path snapshot = unused.stream()
                    .filter(each -> ProjectDirectory.collectionName(each).equals(stem))
                    .findFirst()
                    .orElse(folder.resolve(
                            stem + (format == Format.JSON || format == Format.YAML ? ".json" : ".jsonl")));
            unused.remove(snapshot);
            attempt(
                    input,
                    () -> inScratch(scratch -> {
                        Path result = scratch.resolve(name(snapshot));
                        RunOptions options = Format.named(snapshot) == Format.JSON
                                ? options().pretty()
                                : options();
                        noteWarnings(rules.run(input, result, options));
                        compare(result, snapshot);
                    }));
        }
        reportUnused();
    }

    /** For rules that write a directory: each of its files has a snapshot in {@code expected/}. */
    private void compareFolder(Path ruleFile, Consumer<Path> writeInto) {
        Path expected = folder.resolve(EXPECTED);
        if (Files.isDirectory(expected)) {
            entries(expected).stream().filter(Files::isRegularFile).forEach(unused::add);
        }
        inScratch(scratch -> {
            writeInto.accept(scratch);
            List<Path> written = entries(scratch);
            if (written.isEmpty()) {
                report(SnapshotResult.failed(
                        ruleFile, "there is no input; put it in a folder beside it that is named like a container"));
                return;
            }
            for (Path result : written) {
                unused.remove(expected.resolve(name(result)));
                compare(result, expected.resolve(name(result)));
            }
            reportUnused();
        });
    }

    private void runProject(ProjectTransformation project, Path output) {
        List<Path> containers = entries(folder).stream()
                .filter(Files::isDirectory)
                .filter(entry -> project.collections().keySet().stream()
                                .anyMatch(address -> address.container().equals(name(entry)))
                        || (!name(entry).equals(EXPECTED) && project.stream.readsFrom(new ProjectDirectory(entry))))
                .toList();
        if (containers.size() > 1) {
            throw new InputOutputException(
                    "a project runs on one directory, and there are " + containers, "make a test for each");
        }
        for (Path container : containers) {
            ProjectSummary summary = project.run(container, output, options());
            summary.collections().forEach(this::noteWarnings);
            summary.skipped().forEach(entry -> warnings.add("warning: no collection matches " + entry));
        }
    }

    /** Markers are reported with the result, from the summary. */
    private static RunOptions options() {
        return RunOptions.defaults().onMarker(marker -> {});
    }

    private void noteWarnings(Summary summary) {
        summary.warnings().forEach(warning -> warnings.add("warning: " + warning));
        summary.markers().forEach(marker -> warnings.add(marker.toString()));
    }

    private void compare(Path result, Path snapshot) {
        try {
            report(new Snapshot(snapshot, mode).check(Files.readAllBytes(result), Source.of(result)));
        } catch (IOException e) {
            throw IoFailures.reading(result.toString(), e);
        }
    }

    private void reportUnused() {
        unused.forEach(snapshot -> report(new Snapshot(snapshot, mode).checkUnused()));
    }

    private void report(SnapshotResult result) {
        warnings.addAll(result.details());
        results.accept(new SnapshotResult(result.path(), result.outcome(), warnings));
        warnings.clear();
    }

    private static void inScratch(Consumer<Path> work) {
        try {
            Path scratch = Files.createTempDirectory("remold-test");
            try {
                work.accept(scratch);
            } finally {
                for (Path file : entries(scratch)) {
                    Files.delete(file);
                }
                Files.delete(scratch);
            }
        } catch (IOException e) {
            throw IoFailures.writing("a temporary directory", e);
        }
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
