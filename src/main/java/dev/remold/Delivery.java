package dev.remold;

import static java.util.Objects.requireNonNull;

import dev.remold.io.Compression;
import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.io.JsonOutput;
import dev.remold.io.OutputFile;
import dev.remold.io.ResultSink;
import dev.remold.io.parquet.Parquet;
import dev.remold.io.parquet.ParquetTable;
import dev.remold.io.table.CellWriter;
import dev.remold.io.table.CsvCells;
import dev.remold.io.table.Formulas;
import dev.remold.io.table.PgCopyCells;
import dev.remold.io.table.RecordSpool;
import dev.remold.io.table.TextTable;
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
        if (options.diff != null) {
            try (Input input = Input.open(source, plan, options, blankIsEmpty)) {
                return job.preview(plan, input, options.diff);
            }
        }
        Path file = outputFile(source, target);
        if (options.isLimited()) {
            source.checkNotReplacedBy(file, "a limited result");
        }
        String name = file == null ? target.name : file.toString();
        Format chosen = chosenFormat(file, name);
        try (Input input = Input.open(source, plan, options, blankIsEmpty)) {
            Format format = chosen != null ? chosen : jsonFor(file, input.document);
            if (file == null) {
                OutputStream out = requireNonNull(target.stream);
                Summary summary = write(plan, input, format, out, name);
                flush(out, name);
                return summary;
            }
            OutputFile output = job.create(file);
            Summary summary = write(plan, input, format, output.stream(), name);
            output.complete();
            return summary;
        }
    }

    private Summary write(Plan plan, Input input, Format format, OutputStream out, String name) {
        try (Outlet outlet = open(format, out, name)) {
            Summary summary = job.run(plan, input, outlet.sink(), name);
            outlet.complete().run();
            return summary;
        }
    }

    /** A sink in some format, what is left to do when it has all its records, and what frees its temporary files. */
    record Outlet(ResultSink sink, Runnable complete, Runnable release) implements AutoCloseable {
        @Override
        public void close() {
            release.run();
        }
    }

    /** Starts a file that takes the records of several runs. */
    Outlet open(Path file) {
        Format chosen = chosenFormat(file, file.toString());
        OutputFile output = job.create(file);
        Outlet outlet = open(chosen != null ? chosen : Format.JSON, output.stream(), file.toString());
        Runnable complete = () -> {
            outlet.complete().run();
            output.complete();
        };
        return new Outlet(outlet.sink(), complete, outlet.release());
    }

    private Outlet open(Format format, OutputStream out, String name) {
        Runnable nothing = () -> {};
        if (format.isJson()) {
            return new Outlet(
                    new JsonOutput(out, name, format == Format.JSONL, options.pretty, options.limits),
                    nothing,
                    nothing);
        }
        if (format == Format.PARQUET) {
            Parquet.requireLibraries();
            RecordSpool spool = new RecordSpool(ParquetTable.LEVELS, options.limits);
            return new Outlet(
                    spool,
                    () -> new ParquetTable(out, name).write(spool, options.threads, options.limits),
                    spool::close);
        }
        TextTable table =
                new TextTable(out, name, () -> cells(format), options.table.columns, options.threads, options.limits);
        return new Outlet(table, nothing, table::close);
    }

    private CellWriter cells(Format format) {
        TableOptions table = options.table;
        if (format == Format.PG_COPY) {
            return new PgCopyCells(options.limits.maxDepth());
        }
        return new CsvCells(
                table.outputSeparator != null ? table.outputSeparator : format == Format.CSV ? ',' : '\t',
                table.cells == null
                        ? Formulas.REFUSE
                        : table.cells == TableOptions.Cells.EXACT ? Formulas.KEEP : Formulas.MARK,
                options.limits.maxDepth());
    }

    private @Nullable Path outputFile(Source source, Target target) {
        if (target.file == null || !Files.isDirectory(target.file)) {
            return target.file;
        }
        if (source.file == null) {
            throw new InputOutputException(
                    target.name + " is a directory, and " + source.name + " has no file name", "name an output file");
        }
        return target.file.resolve(nameInDirectory(source.file));
    }

    /** The input's name, with another extension if the old one would mislead. */
    String nameInDirectory(Path input) {
        String name = String.valueOf(input.getFileName());
        Format named = Format.named(input);
        Format written = options.to;
        if (written == null && named != null && !named.isWritten()) {
            written = named == Format.YAML || (named == Format.XML && options.selection.element.isEmpty())
                    ? Format.JSON
                    : Format.JSONL;
        }
        if (written == null || written == named || (written.isJson() && (named == null || named.isJson()))) {
            return name;
        }
        // Parquet compresses its own pages, and few readers take it compressed again.
        String compression = written == Format.PARQUET
                ? ""
                : name.substring(Compression.plainName(name).length());
        return ProjectDirectory.collectionName(input) + "." + written + compression;
    }

    /** What the options or the file's name ask for; null when they leave it open. */
    private @Nullable Format chosenFormat(@Nullable Path file, String name) {
        Format format = options.to != null || file == null ? options.to : Format.named(file);
        if (format != null ? !format.isWritten() : file != null && Format.isForeign(file)) {
            throw new InputOutputException(
                    "cannot write " + name + ": Remold does not write "
                            + (options.to != null ? options.to : "." + Format.ending(requireNonNull(file))) + " files",
                    "write .json, .jsonl, .csv, .tsv or .parquet; for a database, use remold load");
        }
        if (options.to == null && options.jsonLines && (format == null || format.isJson())) {
            format = Format.JSONL;
        }
        if (options.pretty && format != null && format != Format.JSON && (format != Format.JSONL || isFile(file))) {
            throw new InputOutputException(
                    name + " would be " + (format == Format.JSONL ? "JSON Lines" : format)
                            + ", which cannot be indented",
                    "leave out --pretty, or write a .json file");
        }
        return format;
    }

    private static Format jsonFor(@Nullable Path file, Document document) {
        return !isFile(file) && document instanceof Document.Records records && records.sequence()
                ? Format.JSONL
                : Format.JSON;
    }

    private static boolean isFile(@Nullable Path file) {
        return file != null && OutputFile.isReplaceable(file);
    }

    private static void flush(OutputStream out, String name) {
        try {
            out.flush();
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }
}
