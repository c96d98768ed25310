package dev.remold.spark;

import dev.remold.CollectionAddress;
import dev.remold.ProjectSummary;
import dev.remold.ProjectTransformation;
import dev.remold.RunOptions;
import dev.remold.Summary;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Matches the entries of a directory to a project's collections, checks them all, and then runs each. */
final class ProjectJob {
    private final FileJob job;
    private final SparkRules rules;
    private final Set<CollectionAddress> known;
    private final Set<CollectionAddress> unused;
    private final List<CollectionJob> collections = new ArrayList<>();
    private final List<Path> skipped = new ArrayList<>();
    private final List<Path> copied = new ArrayList<>();

    ProjectJob(FileJob job, SparkRules rules, ProjectTransformation project) {
        this.job = job;
        this.rules = rules;
        this.known = project.collections().keySet();
        this.unused = new LinkedHashSet<>(known);
    }

    ProjectSummary run(String input, String output) throws IOException {
        Path directory = job.storage.path(input);
        if (!job.isDirectory(directory)) {
            throw new InputOutputException(
                    "the input of a project must be a directory, and " + input + " is not",
                    "to run one collection on a file, name it with --address");
        }
        for (FileStatus entry : job.storage.list(directory)) {
            match(
                    entry,
                    directory.getName(),
                    FileJob.child(input, entry.getPath().getName()),
                    output);
        }
        List<Summary> summaries = new ArrayList<>();
        for (CollectionJob collection : collections) {
            summaries.add(job.run(collection));
        }
        for (Path file : copied) {
            copy(file, job.storage.path(FileJob.child(output, file.getName())));
        }
        return new ProjectSummary(summaries, plain(skipped), plain(copied), List.copyOf(unused));
    }

    private void match(FileStatus entry, String container, String input, String output) throws IOException {
        String name = entry.getPath().getName();
        CollectionAddress address =
                entry.isDirectory() ? CollectionAddress.of(container, name) : CollectionAddress.ofFile(container, name);
        if (known.contains(address)) {
            unused.remove(address);
            collections.add(job.prepare(
                    rules.get(address).compile(job.options.reading, input),
                    job.files(entry, input),
                    FileJob.child(output, address.name())));
        } else if (job.options.unmatched == RunOptions.Unmatched.FAIL) {
            throw new InputOutputException(
                    "no collection of the project matches " + input,
                    "add one with the address " + address + ", or pass --unmatched skip or copy");
        } else {
            (job.options.unmatched == RunOptions.Unmatched.COPY && entry.isFile() ? copied : skipped)
                    .add(entry.getPath());
        }
    }

    private void copy(Path from, Path to) throws IOException {
        if (job.isDirectory(to)) {
            throw new InputOutputException("cannot copy " + from + " to the directory " + to, "rename one of them");
        }
        Path staged = job.staging.prepare(to);
        try (InputStream in = job.storage.of(from).open(from);
                OutputStream out = job.storage.of(staged).create(staged)) {
            in.transferTo(out);
        }
    }

    /** Without the scheme and the host, for which Java's paths have no room. */
    private static List<java.nio.file.Path> plain(List<Path> paths) {
        return paths.stream().map(path -> Paths.get(path.toUri().getPath())).toList();
    }
}
