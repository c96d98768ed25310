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
import dev.remold.run.Execution;
import dev.remold.run.Failures;
import dev.remold.run.Plan;
import dev.remold.run.Tally;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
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
import org.jspecify.annotations.Nullable;

/** One run, of any number of inputs, with its rejects, report and markers. Its files appear together, and only on success. */
final class Job implements AutoCloseable {
    private static final String PREVIEW = "a preview";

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
                Failures.onDeepStack(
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
        OutputFile output = start.apply(file);
        files.add(output);
        if (!paths.add(output.destination())) {
            throw new InputOutputException("two results would be written to " + file, "rename an input or an output");
        }
        return output;
    }

    /** Runs an input into a sink, which messages call {@code output}. */
    Summary run(Plan plan, Input opened, ResultSink sink, String output) {
        Document document = options.isLimited() ? sample(opened.document, null) : opened.document;
        return run(plan, document, opened.name, sink, output, options.isLimited() ? 1 : options.threads);
    }

    /** Runs an input, and writes only what changes. */
    Summary preview(Plan plan, Input opened, Appendable changes) {
        if (opened.document instanceof Document.Value whole) {
            return run(plan, opened, new DiffOutput(changes, opened.name, whole::value), PREVIEW);
        }
        if (plan.isRecordByRecord(opened.document.entered())) {
            return run(plan, opened, new DiffOutput(changes, opened.name, null), PREVIEW);
        }
        List<JsonNode> read = new ArrayList<>();
        DiffOutput sink = new DiffOutput(changes, opened.name, () -> JsonArray.copyOf(read));
        return run(plan, sample(opened.document, read), opened.name, sink, PREVIEW, 1);
    }

    /** The records up to the limit, which one thread must read, and which are noted in {@code read}. */
    private Document sample(Document document, @Nullable List<JsonNode> read) {
        return document instanceof Document.Records all
                ? new Document.Records(new Sample(all.source(), options.limit, read), all.entered(), all.sequence())
                : document;
    }

    private Summary run(Plan rules, Document document, String input, ResultSink sink, String output, int threads) {
        RejectsFile aside = rejects;
        Summary summary = execute(rules, document, input, sink, output, plan -> {
            Execution execution = new Execution(plan, threads, options.limits);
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
        Tally tally = start.apply(plan).run(document, input, sink, result -> {
            if (result.isNull() && !inputIsNull && !options.allowNull) {
                throw new DataException(Diagnostic.of("the whole result is null, although the input is not")
                        .withPlace(new Place(input, 0, 0, 0))
                        .withHelp("check the rules for a misspelt path, or pass --allow-null"));
            }
        });
        return Summaries.of(plan, tally, input, output, document.warnings());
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

    @Override
    public synchronized void close() {
        for (OutputFile file : files) {
            file.close();
        }
    }
}
