package dev.remold;

import dev.remold.io.OutputFile;
import dev.remold.profile.DraftFile;
import dev.remold.profile.Dump;
import dev.remold.profile.HtmlReport;
import dev.remold.profile.JsonReport;
import dev.remold.profile.TextReport;
import dev.remold.spi.InputOutputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a dump, or a directory of dumps, holds: from one pass over every record. Immutable and thread-safe. */
public final class Profile {
    private final String name;
    private final List<Dump> dumps;
    private final boolean directory;
    private final List<Path> skipped;
    private final long rejected;

    private Profile(String name, List<Dump> dumps, boolean directory, List<Path> skipped, long rejected) {
        this.rejected = rejected;
        this.name = name;
        this.dumps = dumps;
        this.directory = directory;
        this.skipped = List.copyOf(skipped);
    }

    /** Profiles a file, or each file of a directory whose name tells its format. */
    public static Profile of(Path fileOrDirectory) {
        return of(fileOrDirectory, RunOptions.defaults());
    }

    public static Profile of(Path fileOrDirectory, RunOptions options) {
        return Files.isDirectory(fileOrDirectory)
                ? ofDirectory(fileOrDirectory, null, options)
                : of(Source.of(fileOrDirectory), options);
    }

    /** Profiles one input. An array of records inside a wrapper object is found, and streams. */
    public static Profile of(Source source, RunOptions options) {
        return Job.perform(options, job -> single(job, new Profiling(job, List.of()).ofInput(source)));
    }

    /** Profiles what the rules make of an input. */
    public static Profile of(Source source, CollectionTransformation rules, RunOptions options) {
        return Job.perform(options, job -> single(job, new Profiling(job, List.of()).ofResult(source, rules)));
    }

    /** Profiles what a project makes of each file of a directory that it has rules for. */
    public static Profile of(Path directory, ProjectTransformation rules, RunOptions options) {
        return ofDirectory(directory, rules, options);
    }

    private static Profile single(Job job, Dump dump) {
        return new Profile(dump.origin().input(), List.of(dump), false, List.of(), job.rejected());
    }

    private static Profile ofDirectory(Path path, @Nullable ProjectTransformation rules, RunOptions options) {
        ProjectDirectory directory = new ProjectDirectory(path);
        return Job.perform(options, job -> {
            List<Dump> dumps = new ArrayList<>();
            List<Path> skipped = new ArrayList<>();
            for (Path entry : directory.entries()) {
                CollectionAddress address = directory.address(entry);
                Profiling profiling = new Profiling(job, List.of(address.container(), address.name()));
                if (rules == null && Format.isCollection(entry) && !Files.isDirectory(entry)) {
                    dumps.add(profiling.ofInput(Source.of(entry)));
                } else if (rules != null && rules.collections().containsKey(address) && !Files.isDirectory(entry)) {
                    dumps.add(profiling.ofResult(Source.of(entry), rules.get(address)));
                } else {
                    skipped.add(entry);
                }
            }
            if (dumps.isEmpty()) {
                throw new InputOutputException(
                        path + " has no file to profile",
                        rules == null
                                ? "name the directory that holds the dumps themselves, or one file"
                                : "check that the project's addresses are the names of the directory and its files");
            }
            return new Profile(path.toString(), dumps, true, skipped, job.rejected());
        });
    }

    /** One for a file, and one for each profiled file of a directory, by name. */
    public List<CollectionProfile> collections() {
        return dumps.stream().map(CollectionProfile::of).toList();
    }

    /** The records that went to {@link RunOptions#rejects}, and so are not described. */
    public long rejected() {
        return rejected;
    }

    /** The entries of a directory that were not profiled. */
    public List<Path> skipped() {
        return skipped;
    }

    /** A table for the terminal, with control characters escaped. */
    public String toTable() {
        return dumps.stream().map(TextReport::of).collect(Collectors.joining("\n"));
    }

    /** What {@code remold profile --json} prints. */
    public String toJson() {
        return JsonReport.of(dumps, directory);
    }

    /** One page that needs no other file. */
    public String toHtml() {
        return HtmlReport.of(name, dumps);
    }

    /** Writes {@link #toHtml} to a file, which is replaced only on success. */
    public void saveHtml(Path file) {
        OutputFile.replace(file, toHtml());
    }

    /**
     * A commented rule file that settles the conflicts and loses no value: a collection, or for a directory a project.
     * What would take a guess is left as it is, with a comment. It applies to what was profiled.
     */
    public String suggestRules() {
        return directory ? DraftFile.project(name, dumps) : DraftFile.collection(dumps.get(0));
    }

    /** Writes {@link #suggestRules} to a file, which is replaced only on success. */
    public void saveSuggestedRules(Path file) {
        OutputFile.replace(file, suggestRules());
    }
}
