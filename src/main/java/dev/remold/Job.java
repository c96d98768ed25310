package dev.remold;

import static java.util.Objects.requireNonNull;

import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.io.JsonInput;
import dev.remold.io.JsonOutput;
import dev.remold.io.OutputFile;
import dev.remold.run.Execution;
import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs plans from sources into targets. The files that it writes appear together, and only on success. */
final class Job implements AutoCloseable {
    private final RunOptions options;
    private final List<OutputFile> files = new ArrayList<>();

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

    /** Runs one input. In a project, {@code blankIsEmpty} makes a file without content a collection without records. */
    Summary run(Plan plan, Source source, Target target, boolean blankIsEmpty) {
        Path file = outputFile(source, target);
        try (InputStream in = source.open(options.progress)) {
            Document document =
                    JsonInput.open(in, source.name, layout(source, blankIsEmpty), plan.leadingPath(), options.limits);
            checkUnambiguous(plan, document, source);
            boolean lines = writesLines(file, document);
            if (file == null) {
                OutputStream out = requireNonNull(target.stream);
                Summary summary = execute(plan, document, source.name, out, target.name, lines);
                flush(out, target.name);
                return summary;
            }
            OutputFile output = create(file);
            Summary summary = execute(plan, document, source.name, output.stream(), file.toString(), lines);
            output.complete();
            return summary;
        } catch (IOException e) {
            throw IoFailures.reading(source.name, e);
        }
    }

    private synchronized OutputFile create(Path file) {
        OutputFile output = OutputFile.create(file);
        files.add(output);
        return output;
    }

    private static @Nullable Path outputFile(Source source, Target target) {
        if (target.file == null || !Files.isDirectory(target.file)) {
            return target.file;
        }
        if (source.file == null) {
            throw new InputOutputException(
                    target.name + " is a directory, and " + source.name + " has no file name", "name an output file");
        }
        return target.file.resolve(String.valueOf(source.file.getFileName()));
    }

    private JsonInput.Layout layout(Source source, boolean blankIsEmpty) {
        if (options.from != null) {
            return options.from == Format.JSON ? JsonInput.Layout.DOCUMENT : JsonInput.Layout.LINES;
        }
        if (source.file != null && Format.named(source.file) == Format.JSONL) {
            return JsonInput.Layout.LINES;
        }
        return blankIsEmpty ? JsonInput.Layout.ANY : JsonInput.Layout.EITHER;
    }

    /** mongoexport writes a collection of one record as a lone object, whose fields must not be taken for records. */
    private void checkUnambiguous(Plan plan, Document document, Source source) {
        if (options.from == null
                && document instanceof Document.Value whole
                && whole.entered() == 0
                && whole.value().has("_id")
                && !plan.stages().isEmpty()
                && plan.stages().get(0).step().iterates()) {
            throw new DataException(Diagnostic.of(
                            "the input is one object with an _id: it may be a document, or an export of one record")
                    .withPlace(new Place(source.name, 0, 0, 0))
                    .withRule(plan.stages().get(0).label())
                    .withHelp("pass --jsonl to read it as one record, or --from json to go through its fields"));
        }
    }

    private boolean writesLines(@Nullable Path file, Document document) {
        Format format = options.to != null || file == null ? options.to : Format.named(file);
        boolean isFile = file != null && OutputFile.isReplaceable(file);
        if (format == null) {
            return !isFile && document instanceof Document.Records records && records.sequence();
        }
        if (format == Format.JSONL && isFile && options.pretty) {
            throw new InputOutputException(
                    file + " would be JSON Lines, which cannot be indented",
                    "leave out --pretty, or write a .json file");
        }
        return format == Format.JSONL;
    }

    private Summary execute(
            Plan plan, Document document, String input, OutputStream out, String output, boolean lines) {
        boolean inputIsNull = document instanceof Document.Value whole
                && whole.entered() == 0
                && whole.value().isNull();
        Execution execution = new Execution(plan, options.threads, options.limits);
        execution.run(document, input, new JsonOutput(out, output, lines, options.pretty, options.limits), result -> {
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

    private static void flush(OutputStream out, String name) {
        try {
            out.flush();
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }

    @Override
    public synchronized void close() {
        for (OutputFile file : files) {
            file.close();
        }
    }
}
