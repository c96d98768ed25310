package dev.remold.spark;

import dev.remold.Phases;
import dev.remold.Summary;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Runs collections from files into directories. What it writes appears at the end, and only on success. */
final class FileJob {
    interface Work<T> {
        T in(FileJob job) throws IOException;
    }

    private static final String OTHER_FORMATS = "(?s).*\\.(csv|tsv|parquet|avro|ya?ml|xml|gz|zst|bz2|xz)";

    final SparkSession spark;
    final SparkOptions options;
    final Storage storage;
    final Staging staging;
    final @Nullable RejectsFile rejects;
    private final @Nullable Path report;
    private final List<Path> accounts = new ArrayList<>();
    private final List<Summary> summaries = new ArrayList<>();

    private FileJob(SparkSession spark, SparkOptions options, Storage storage, Staging staging) throws IOException {
        this.spark = spark;
        this.options = options;
        this.storage = storage;
        this.staging = staging;
        this.rejects = options.rejects == null
                ? null
                : new RejectsFile(storage, prepareAccount(options.rejects), options.maxRejects);
        this.report = options.report == null ? null : prepareAccount(options.report);
    }

    static <T> T perform(SparkSession spark, SparkOptions options, Work<T> work) {
        Storage storage = new Storage(spark);
        try (Staging staging = new Staging(storage)) {
            FileJob job = new FileJob(spark, options, storage, staging);
            T result;
            try (RejectsFile unused = job.rejects) {
                result = work.in(job);
            }
            job.writeReport();
            staging.publish();
            return result;
        } catch (IOException e) {
            throw Storage.failure("finish", "the job", e);
        }
    }

    private Path prepareAccount(String file) throws IOException {
        Path path = storage.path(file);
        if (file.toLowerCase(Locale.ROOT).matches(OTHER_FORMATS) || isDirectory(path)) {
            throw new InputOutputException(
                    "cannot write " + file + ": rejects and reports are plain JSON files",
                    "name a .jsonl or .json file");
        }
        accounts.add(path);
        return staging.prepare(path);
    }

    boolean isDirectory(Path path) throws IOException {
        FileSystem files = storage.of(path);
        return files.exists(path) && files.getFileStatus(path).isDirectory();
    }

    Summary runCollection(Compiled rules, String input, String output) throws IOException {
        if (output.toLowerCase(Locale.ROOT).matches(OTHER_FORMATS + "|.*\\.json")) {
            throw new InputOutputException(
                    "cannot write " + output + ": on Spark the output is a directory of JSON Lines parts",
                    "name a directory; for another format, convert the parts with the command line");
        }
        return run(prepare(rules, files(input), output));
    }

    /** Checks all that can be known before any task runs. */
    CollectionJob prepare(Compiled rules, Map<String, FileStatus> files, String output) throws IOException {
        for (Map.Entry<String, FileStatus> file : files.entrySet()) {
            if (accounts.contains(file.getValue().getPath())) {
                throw new InputOutputException(
                        "the rejects or the report would replace the input " + file.getKey(), "name another file");
            }
        }
        Path target = storage.path(output);
        Path staged = staging.prepare(target);
        checkReplaceable(target, output);
        return new CollectionJob(this, rules, files, staged, output);
    }

    Summary run(CollectionJob collection) throws IOException {
        Summary summary = collection.run();
        summaries.add(summary);
        return summary;
    }

    private void checkReplaceable(Path target, String name) throws IOException {
        FileSystem files = storage.of(target);
        if (!files.exists(target)) {
            return;
        }
        boolean holdsOnlyParts = isDirectory(target);
        for (FileStatus entry : files.listStatus(target)) {
            holdsOnlyParts &=
                    entry.isFile() && CollectionJob.writes(entry.getPath().getName());
        }
        if (!holdsOnlyParts) {
            throw new InputOutputException(
                    name + " exists, and is neither an empty directory nor the output of an earlier run",
                    "name a new directory, or remove this first");
        }
    }

    /** The files of a path, a directory or a glob, in order, by what messages call them. */
    private Map<String, FileStatus> files(String input) {
        Path path = storage.path(input);
        try {
            FileSystem system = storage.of(path);
            if (system.exists(path)) {
                return files(system.getFileStatus(path), input);
            }
            FileStatus[] matches = system.globStatus(path);
            if (matches == null || Storage.visible(matches).isEmpty()) {
                throw new InputOutputException(
                        "cannot read " + input + ": no such file or directory", "check the path");
            }
            Map<String, FileStatus> files = new LinkedHashMap<>();
            for (FileStatus match : Storage.visible(matches)) {
                files.putAll(files(match, match.getPath().toString()));
            }
            return files;
        } catch (IOException e) {
            throw Storage.failure("read", input, e);
        }
    }

    /** A file, or the parts in a directory. */
    Map<String, FileStatus> files(FileStatus entry, String name) throws IOException {
        if (!entry.isDirectory()) {
            return Map.of(name, entry);
        }
        Map<String, FileStatus> parts = new LinkedHashMap<>();
        for (FileStatus part : storage.list(entry.getPath())) {
            if (part.isDirectory()) {
                throw new InputOutputException(
                        name + " holds the directory " + part.getPath().getName(),
                        "name the files with a glob, such as " + child(name, "*/*.jsonl"));
            }
            parts.put(child(name, part.getPath().getName()), part);
        }
        return parts;
    }

    static String child(String directory, String name) {
        return directory.endsWith("/") ? directory + name : directory + "/" + name;
    }

    private void writeReport() throws IOException {
        if (report != null) {
            try (OutputStream out = storage.of(report).create(report)) {
                out.write(Phases.report(summaries));
            }
        }
    }
}
