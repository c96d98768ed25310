package dev.remold;

import static java.util.Objects.requireNonNull;

import dev.remold.load.RuleTree;
import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.RuleException;
import dev.remold.step.StreamStep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A project's {@code stream}: record-stream transforms that read several of its datasets, one after another. */
final class ProjectStream {
    /** Empty when the project has no stream, or none of its rules is enabled. */
    final List<String> datasets = new ArrayList<>();

    private final Plan plan;

    ProjectStream(RuleTree.Block project) {
        RuleTree names = project.block("stream").parts().get("datasets");
        plan = project.plan();
        if (names != null && !plan.stages().isEmpty()) {
            names.json().forEach(name -> datasets.add(name.asText()));
        }
    }

    /** Tells the record-stream transforms of a collection its name, and lets neighbours pass their ids on. */
    static Plan link(Plan plan, String dataset) {
        List<Stage> stages = new ArrayList<>(plan.stages());
        for (int i = 0; i < stages.size(); i++) {
            if (stages.get(i).step() instanceof StreamStep step
                    && step.position().dataset().isEmpty()) {
                boolean unwraps = i > 0 && stages.get(i - 1).step() instanceof StreamStep;
                boolean wraps = i + 1 < stages.size() && stages.get(i + 1).step() instanceof StreamStep;
                stages.set(i, with(stages.get(i), step.at(new StreamStep.Position(dataset, unwraps, wraps, true))));
            }
        }
        return new Plan(stages, plan.address());
    }

    private static Stage with(Stage stage, StreamStep step) {
        return new Stage(step, stage.rule(), stage.place(), stage.inBucket());
    }

    /** Refuses a use of a project that would pass its stream over. */
    void checkSkips(String dataset) {
        if (datasets.contains(dataset)) {
            throw new RuleException(
                    Diagnostic.of("the project's stream reads \"" + dataset + "\", so it cannot be run alone")
                            .withHelp("run the project from one directory into another first"));
        }
    }

    String explain() {
        return "stream of " + String.join(", ", datasets) + ":\n"
                + plan.explain().indent(2);
    }

    boolean readsFrom(ProjectDirectory directory) {
        return datasets.stream().anyMatch(dataset -> !files(directory, dataset).isEmpty());
    }

    /** The file of each dataset, in the declared order. */
    private Map<String, Path> inputs(ProjectDirectory directory) {
        Map<String, Path> inputs = new LinkedHashMap<>();
        for (String dataset : datasets) {
            List<Path> files = files(directory, dataset);
            if (files.size() != 1) {
                throw new InputOutputException(
                        "expected one file for the dataset \"" + dataset + "\" of the stream, found "
                                + (files.isEmpty() ? "none" : files),
                        "a dataset is a file of the input directory, named without its extension");
            }
            inputs.put(dataset, files.get(0));
        }
        return inputs;
    }

    private static List<Path> files(ProjectDirectory directory, String dataset) {
        return directory.entries().stream()
                .filter(entry -> !Files.isDirectory(entry)
                        && directory.address(entry).name().equals(dataset))
                .toList();
    }

    /** Runs each dataset through its own rules and then the stream's, and writes a file for each dataset. */
    List<Summary> run(
            Job job,
            ProjectDirectory directory,
            Path output,
            Map<CollectionAddress, CollectionTransformation> collections) {
        if (job.options.diff != null) {
            throw new InputOutputException(
                    "--diff cannot preview a project with a stream, whose records may change files",
                    "try it with --limit into another directory");
        }
        Map<String, Path> inputs = inputs(directory);
        List<StreamStep> steps = plan.stages().stream()
                .map(stage -> ((StreamStep) stage.step()).shared())
                .toList();
        List<Summary> summaries = new ArrayList<>();
        try (DatasetFiles files = new DatasetFiles(dataset -> open(job, directory, inputs, dataset, output))) {
            // Even one for which nothing is yielded, or the result of an earlier run would pass for this one's.
            datasets.forEach(files::open);
            inputs.forEach((dataset, file) -> {
                CollectionTransformation own = collections.get(directory.address(file));
                List<Stage> stages = new ArrayList<>(own == null ? List.of() : own.plan.stages());
                boolean isLast = summaries.size() == inputs.size() - 1;
                for (int i = 0; i < steps.size(); i++) {
                    StreamStep.Position position = new StreamStep.Position(dataset, i > 0, true, isLast);
                    stages.add(with(plan.stages().get(i), steps.get(i).at(position)));
                }
                Plan whole = new Plan(stages, directory.address(file).toString());
                try (Input input = Input.open(Source.of(file), whole, job.options, true)) {
                    summaries.add(job.run(whole, input, files, output.toString()));
                }
            });
            files.complete();
        }
        return summaries;
    }

    /** A dataset that was read is written like its file, and a new one like the first file. */
    private Delivery.Outlet open(
            Job job, ProjectDirectory directory, Map<String, Path> inputs, String dataset, Path output) {
        Path model = inputs.get(dataset);
        if (model == null) {
            Path first = requireNonNull(inputs.get(datasets.get(0)));
            String endings = String.valueOf(first.getFileName())
                    .substring(datasets.get(0).length());
            model = first.resolveSibling(dataset + (endings.isEmpty() ? ".json" : endings));
        }
        Delivery delivery = new Delivery(job);
        Path file = output.resolve(delivery.nameInDirectory(model));
        if (!inputs.containsKey(dataset) || job.options.isLimited()) {
            for (Path input : files(directory, dataset)) {
                Source.of(input).checkNotReplacedBy(file, "the stream's dataset \"" + dataset + "\"");
            }
        }
        return delivery.open(file);
    }
}
