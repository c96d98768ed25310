package dev.remold;

import static java.util.Objects.requireNonNull;

import dev.remold.io.Document;
import dev.remold.io.OutputFile;
import dev.remold.io.ResultSink;
import dev.remold.run.Execution;
import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Runs plans from sources into targets. The files that it writes appear together, and only on success. */
final class Job implements AutoCloseable {
    final RunOptions options;
    private final List<OutputFile> files = new ArrayList<>();
    private final Set<Path> paths = new HashSet<>();

    private Job(RunOptions options) {
        this.options = options;
    }

    /** Does the work on a thread with a deep stack, and publishes its files if it succeeds. */
    static <T> T perform(RunOptions options, Function<Job, T> work) {
        AtomicReference<T> result = new AtomicReference<>();
        try (Job job = new Job(options)) {
            Execution.onDeepStack(() -> result.set(work.apply(job)));
            OutputFile.publish(job.files);
        }
        return requireNonNull(result.get());
    }

    /** Starts a file that appears with the others. */
    synchronized OutputFile create(Path file) {
        if (!paths.add(file.toAbsolutePath().normalize())) {
            throw new InputOutputException("two results would be written to " + file, "rename an input or an output");
        }
        OutputFile output = OutputFile.create(file);
        files.add(output);
        return output;
    }

    /** Runs an input into a sink, which messages call {@code output}. */
    Summary run(Plan plan, Input opened, ResultSink sink, String output) {
        Document document = opened.document;
        String input = opened.name;
        boolean inputIsNull = document instanceof Document.Value whole
                && whole.entered() == 0
                && whole.value().isNull();
        Execution execution = new Execution(plan, options.threads, options.limits);
        execution.run(document, input, sink, result -> {
            if (result.isNull() && !inputIsNull && !options.allowNull) {
                throw new DataException(Diagnostic.of("the whole result is null, although the input is not")
                        .withPlace(new Place(input, 0, 0, 0))
                        .withHelp("check the rules for a misspelt path, or pass --allow-null"));
            }
        });
        return new Summary(
                input, output, execution.read(), execution.written(), ruleCounts(plan, execution, document.entered()));
    }

    /** Joins the stages of each rule, from the first that the reader has not already taken. */
    private static List<Summary.RuleCounts> ruleCounts(Plan plan, Execution execution, int entered) {
        List<Summary.RuleCounts> rules = new ArrayList<>();
        List<Stage> stages = plan.stages();
        int first = entered;
        for (int i = entered; i < stages.size(); i++) {
            if (i + 1 == stages.size()
                    || !stages.get(i + 1).rule().equals(stages.get(i).rule())) {
                rules.add(new Summary.RuleCounts(
                        stages.get(i).rule(),
                        execution.counts(first).in(),
                        execution.counts(i).out(),
                        execution.events(first, i, Output.Event.UNMATCHED),
                        execution.events(first, i, Output.Event.PLACEHOLDER),
                        execution.events(first, i, Output.Event.SET_NULL),
                        execution.events(first, i, Output.Event.KEPT)));
                first = i + 1;
            }
        }
        return rules;
    }

    @Override
    public synchronized void close() {
        for (OutputFile file : files) {
            file.close();
        }
    }
}
