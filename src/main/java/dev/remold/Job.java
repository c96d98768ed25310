package dev.remold;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.DiffOutput;
import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.io.OutputFile;
import dev.remold.io.ResultSink;
import dev.remold.io.Sample;
import dev.remold.json.JsonArray;
import dev.remold.json.Nesting;
import dev.remold.run.Counts;
import dev.remold.run.Execution;
import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs plans from sources into targets. The files that it writes appear together, and only on success. */
final class Job implements AutoCloseable {
    final RunOptions options;
    private final List<OutputFile> files = new ArrayList<>();
    private final Set<Path> paths = new HashSet<>();

    private final List<Summary> summaries = new ArrayList<>();
    private final Marking marking;
    private @Nullable RejectsFile rejects;
    private @Nullable OutputFile report;

    private Job(RunOptions options) {
        this.options = options;
        this.marking = new Marking(options.state, options.markerListener);
    }

    /** Does the work on a thread with a deep stack, and publishes its files if it succeeds. */
    static <T> T perform(RunOptions options, Function<Job, T> work) {
        AtomicReference<T> result = new AtomicReference<>();
        try (Job job = new Job(options)) {
            job.rejects = options.rejects == null ? null : new RejectsFile(job, options.rejects);
            job.report = options.report == null ? null : job.create(options.report);
            job.marking.during(!options.isLimited(), () -> {
                Execution.onDeepStack(
                        () -> result.set(Nesting.allowing(options.limits.maxDepth(), () -> work.apply(job))));
                job.completeAccounts();
                OutputFile.publish(job.files);
            });
        }
        return requireNonNull(result.get());
    }

    /** Starts a file that appears with the others. */
    OutputFile create(Path file) {
        return create(file, OutputFile::create);
    }

    /** How many records have been set aside so far. */
    long rejected() {
        return rejects == null ? 0 : rejects.count();
    }

    /** Copies a file as it is, to appear with the others. */
    void copy(Path from, Path to) {
        try (InputStream in = Files.newInputStream(from)) {
            create(to, OutputFile::createVerbatim).complete(in);
        } catch (IOException e) {
            throw IoFailures.reading(from.toString(), e);
        }
    }

    /** Ends the rejects and the report. A job that commits elsewhere does it first, so that no reject is lost. */
    void completeAccounts() {
        if (rejects != null) {
            rejects.complete();
        }
        if (report != null) {
            report.complete(new ByteArrayInputStream(Report.of(summaries)));
        }
        rejects = null;
        report = null;
    }

    private synchronized OutputFile create(Path file, Function<Path, OutputFile> start) {
        if (!paths.add(file.toAbsolutePath().normalize())) {
            throw new InputOutputException("two results would be written to " + file, "rename an input or an output");
        }
        OutputFile output = start.apply(file);
        files.add(output);
        return output;
    }

    /** Runs an input into a sink, which messages call {@code output}. */
    Summary run(Plan plan, Input opened, ResultSink sink, String output) {
        return run(plan, opened, sink, output, null);
    }

    /** Runs an input, and writes only what changes. */
    Summary preview(Plan plan, Input opened, Appendable changes) {
        List<JsonNode> read = new ArrayList<>();
        Supplier<JsonNode> whole = opened.document instanceof Document.Value value
                ? value::value
                : plan.isRecordByRecord(opened.document.entered()) ? null : () -> JsonArray.copyOf(read);
        return run(plan, opened, new DiffOutput(changes, opened.name, whole), "a preview", whole == null ? null : read);
    }

    private Summary run(Plan rules, Input opened, ResultSink sink, String output, @Nullable List<JsonNode> read) {
        Document document = opened.document;
        boolean samples = options.isLimited() || read != null;
        if (samples && document instanceof Document.Records all) {
            document =
                    new Document.Records(new Sample(all.source(), options.limit, read), all.entered(), all.sequence());
        }
        RejectsFile aside = rejects;
        Summary summary = execute(rules, document, opened.name, sink, output, plan -> {
            Execution execution = new Execution(plan, samples ? 1 : options.threads, options.limits);
            if (aside != null) {
                execution.rejectInto(aside.of(plan));
            }
            return execution;
        });
        account(summary);
        return summary;
    }

    /** Runs a document into a sink. Several may run at once. */
    Summary execute(
            Plan rules,
            Document document,
            String input,
            ResultSink sink,
            String output,
            Function<Plan, Execution> start) {
        Plan plan;
        synchronized (this) {
            plan = marking.bind(rules, input);
        }
        boolean inputIsNull = document instanceof Document.Value whole
                && whole.entered() == 0
                && whole.value().isNull();
        Execution execution = start.apply(plan);
        execution.run(document, input, sink, result -> {
            if (result.isNull() && !inputIsNull && !options.allowNull) {
                throw new DataException(Diagnostic.of("the whole result is null, although the input is not")
                        .withPlace(new Place(input, 0, 0, 0))
                        .withHelp("check the rules for a misspelt path, or pass --allow-null"));
            }
        });
        return new Summary(
                input,
                output,
                execution.read(),
                execution.written(),
                execution.rejected(),
                ruleCounts(plan, execution, document.entered()),
                document.warnings(),
                Marking.raisedIn(plan));
    }

    /** Puts a summary in the report. */
    synchronized void account(Summary summary) {
        summaries.add(summary);
    }

    /** The rejects file of the options, or else a new one at this path. */
    RejectsFile rejectsFile(Path otherwise) {
        rejects = rejects == null ? new RejectsFile(this, otherwise) : rejects;
        return rejects;
    }

    /** Joins the stages of each rule, from the first that the reader has not already taken. */
    static List<Summary.RuleCounts> ruleCounts(Plan plan, Execution execution, int entered) {
        List<Summary.RuleCounts> rules = new ArrayList<>();
        List<Stage> stages = plan.stages();
        int first = entered;
        for (int i = entered; i < stages.size(); i++) {
            if (i + 1 == stages.size()
                    || !stages.get(i + 1).rule().equals(stages.get(i).rule())) {
                rules.add(new Summary.RuleCounts(
                        stages.get(i).rule() + Marking.note(stages.get(i)),
                        execution.counts(first).in(),
                        execution.counts(i).out(),
                        execution.total(first, i, Counts::filtered),
                        execution.total(first, i, Counts::rejected),
                        execution.events(first, i, Output.Event.UNMATCHED),
                        execution.events(first, i, Output.Event.PLACEHOLDER),
                        execution.events(first, i, Output.Event.SET_NULL),
                        execution.events(first, i, Output.Event.KEPT),
                        execution.counts(i).errors(),
                        execution.counts(i).pruned()));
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
