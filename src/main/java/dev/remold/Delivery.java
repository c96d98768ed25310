package dev.remold;

import static java.util.Objects.requireNonNull;

import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.io.JsonOutput;
import dev.remold.io.OutputFile;
import dev.remold.io.ResultSink;
import dev.remold.run.Plan;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Runs one input into a target, in the format that the target asks for. */
final class Delivery {
    private final Job job;
    private final RunOptions options;

    Delivery(Job job) {
        this.job = job;
        this.options = job.options;
    }

    Summary run(Plan plan, Source source, Target target, boolean blankIsEmpty) {
        Path file = outputFile(source, target);
        try (Input input = Input.open(source, plan, options, blankIsEmpty)) {
            boolean lines = writesLines(file, input.document);
            if (file == null) {
                OutputStream out = requireNonNull(target.stream);
                Summary summary = job.run(plan, input, sink(out, target.name, lines), target.name);
                flush(out, target.name);
                return summary;
            }
            OutputFile output = job.create(file);
            Summary summary = job.run(plan, input, sink(output.stream(), file.toString(), lines), file.toString());
            output.complete();
            return summary;
        }
    }

    private ResultSink sink(OutputStream out, String name, boolean lines) {
        return new JsonOutput(out, name, lines, options.pretty, options.limits);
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

    private static void flush(OutputStream out, String name) {
        try {
            out.flush();
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }
}
