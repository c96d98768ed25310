package dev.remold;

import dev.remold.database.Dialect;
import dev.remold.database.Loader;
import dev.remold.database.Session;
import dev.remold.database.Statements;
import dev.remold.spi.InputOutputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a file, or the files of a directory, into tables. All tables are checked before the first input is read. */
final class Loading {
    private record Task(CollectionTransformation rules, Source source, Loader.Destination destination) {}

    private final Job job;
    private final Dialect dialect;
    private final LoadOptions options;
    private final Loader loader;
    private final List<Task> tasks = new ArrayList<>();
    private final List<Path> skipped = new ArrayList<>();
    private final Set<CollectionAddress> unused = new LinkedHashSet<>();

    /** Without a session, the tables are only laid out. */
    Loading(Job job, Dialect dialect, @Nullable Session session, LoadOptions options) {
        if (job.options.diff != null) {
            throw new IllegalArgumentException(
                    "a load cannot be previewed with diff; run the rules on the input for that");
        }
        this.job = job;
        this.dialect = dialect;
        this.options = options;
        Loader.Mode mode = Loader.Mode.valueOf(options.ifExists.name());
        this.loader = new Loader(dialect, session, mode, options.childTables, job.options.limits);
    }

    LoadSummary run(Transformation rules, Source source) {
        boolean many =
                rules instanceof ProjectTransformation || (source.file != null && Files.isDirectory(source.file));
        if (many) {
            addDirectory(rules, source);
        } else {
            add(collection(rules), source, tableName(collection(rules), source));
        }
        List<Summary> summaries = new ArrayList<>();
        for (Task task : tasks) {
            try (Input input = Input.open(task.source, task.rules.plan, job.options, many)) {
                summaries.add(loader.load(
                        task.destination, sink -> job.run(task.rules.plan, input, sink, task.destination.toString())));
            }
        }
        return summary(new ProjectSummary(summaries, skipped, List.of(), List.copyOf(unused)));
    }

    private static CollectionTransformation collection(Transformation rules) {
        return rules instanceof BucketTransformation bucket ? bucket.asCollection() : (CollectionTransformation) rules;
    }

    private String tableName(CollectionTransformation rules, Source source) {
        if (options.table != null) {
            return options.table;
        }
        if (rules.address().isPresent()) {
            return rules.address().get().name();
        }
        if (!job.options.selection.table.isEmpty()) {
            return job.options.selection.table;
        }
        if (source.file == null) {
            throw new InputOutputException(source.name + " has no name to give to the table", "name it with --table");
        }
        return ProjectDirectory.collectionName(source.file);
    }

    /** A project's rules go to the files that they address, and any other rules to every file of a known format. */
    private void addDirectory(Transformation rules, Source source) {
        if (source.file == null) {
            throw new InputOutputException(
                    "the input of a project must be a directory", "name one of its collections with --address");
        }
        ProjectDirectory directory = new ProjectDirectory(source.file);
        if (options.table != null) {
            throw new InputOutputException(
                    "the tables of a directory are named after its files", "leave out --table, or load one file");
        }
        if (rules instanceof ProjectTransformation project) {
            project.stream.datasets.forEach(project.stream::checkSkips);
            unused.addAll(project.collections().keySet());
            directory.checkMatched(unused, job.options);
        }
        for (Path entry : directory.entries()) {
            CollectionAddress address = directory.address(entry);
            CollectionTransformation own = rules instanceof ProjectTransformation project
                    ? project.collections().get(address)
                    : Format.isCollection(entry) ? collection(rules) : null;
            if (own == null && job.options.unmatched == RunOptions.Unmatched.COPY && Format.isCollection(entry)) {
                own = CollectionTransformation.builder().address(address).build();
            }
            if (own == null || Files.isDirectory(entry)) {
                skipped.add(entry);
            } else {
                add(own, Source.of(entry), address.name());
                unused.remove(address);
            }
        }
        if (tasks.isEmpty()) {
            throw new InputOutputException(
                    "no file of " + source.name + " is a collection to load",
                    "name the directory that has the files; a project's addresses are that directory's name and theirs");
        }
    }

    private void add(CollectionTransformation rules, Source source, String table) {
        Map<String, String> schema = new LinkedHashMap<>(rules.bucket().schema().types());
        schema.putAll(rules.schema().types());
        tasks.add(new Task(rules, source, loader.prepare(table, schema)));
    }

    private LoadSummary summary(ProjectSummary inputs) {
        List<LoadSummary.Table> tables = loader.tables().stream()
                .map(table -> new LoadSummary.Table(
                        table.name(),
                        table.columns().stream()
                                .map(column -> new LoadSummary.Column(column.name(), column.type()))
                                .toList(),
                        table.rows()))
                .toList();
        return new LoadSummary(inputs, tables, new Statements(dialect).script(loader.tables()), loader.warnings());
    }
}
