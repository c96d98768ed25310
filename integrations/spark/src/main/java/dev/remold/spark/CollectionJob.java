package dev.remold.spark;

import dev.remold.Summary;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs one collection's files into a directory of parts, which in the order of their names are the result. */
final class CollectionJob {
    private static final String DONE = "_SUCCESS";
    private static final long SMALLEST_SPLIT = 4 << 20;

    private final FileJob job;
    private final Compiled rules;
    private final List<Split> splits = new ArrayList<>();
    private final Path directory;
    private final String output;

    /** @param directory where the parts are staged */
    CollectionJob(FileJob job, Compiled rules, Map<String, FileStatus> files, Path directory, String output) {
        this.job = job;
        this.rules = rules;
        this.directory = directory;
        this.output = output;
        long total = files.values().stream().mapToLong(FileStatus::getLen).sum();
        long size = Math.min(
                job.spark.sessionState().conf().filesMaxPartitionBytes(),
                Math.max(SMALLEST_SPLIT, total / job.spark.sparkContext().defaultParallelism() + 1));
        files.forEach((name, file) -> {
            try {
                splits.addAll(Split.of(file, name, size, rules.phases(), job.storage));
            } catch (IOException e) {
                throw Storage.failure("read", name, e);
            }
        });
    }

    /** Whether an output has files of this name. */
    static boolean writes(String name) {
        return name.equals(DONE) || name.matches("part-\\d+\\.jsonl");
    }

    Summary run() throws IOException {
        List<Phase<?>> phases = runTasks();
        if (job.rejects != null) {
            joinRejects(phases, job.rejects);
        }
        job.storage.of(directory).create(new Path(directory, DONE)).close();
        List<Ledger.Entry> parts = phases.get(phases.size() - 1).entries();
        String names = "part-%0" + Math.max(5, String.valueOf(parts.size()).length()) + "d.jsonl";
        for (Ledger.Entry part : parts) {
            job.staging.rename(
                    new Path(directory.getParent(), part.attempt()),
                    new Path(directory, String.format(Locale.ROOT, names, part.partition())));
        }
        return Phase.summarize(rules, phases, output);
    }

    private List<Phase<?>> runTasks() {
        try {
            Aside aside = job.rejects == null ? Aside.FAIL : job.rejects.forTasks();
            List<Phase<?>> phases = Phase.chain(rules, tasks(splits), reading(rules, job.storage), aside);
            phases.get(phases.size() - 1)
                    .run(writing(job.storage, directory.getParent(), output))
                    .foreach(none -> {});
            return phases;
        } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof TaskFailure task) {
                    throw located(task);
                }
            }
            String reason = e.toString().lines().findFirst().orElse("");
            throw new InputOutputException(
                    Diagnostic.of("Spark could not finish the job: " + reason).withHelp("see the executors' logs"), e);
        }
    }

    private JavaRDD<Split> tasks(List<Split> some) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(job.spark.sparkContext());
        return some.isEmpty() ? context.emptyRDD() : context.parallelize(new ArrayList<>(some), some.size());
    }

    private static Phase.Start<Split> reading(Compiled rules, Storage storage) {
        return (split, attempt, rejects) -> split.next().start(rules.phases(), storage, attempt, rejects);
    }

    private static Phase.Work<Boolean> writing(Storage storage, Path room, String output) {
        return (partition, attempt) -> {
            try {
                partition.writeTo(attempt.closing(storage.of(room).create(new Path(room, attempt.name))), output);
                return Collections.emptyIterator();
            } catch (IOException e) {
                throw Storage.failure("write", output, e);
            }
        };
    }

    /** The failure with its line in the whole file, for which a job counts those of the splits before it. */
    private RemoldException located(TaskFailure task) {
        Diagnostic found = task.failure.diagnostic();
        Place place = found.place();
        if (task.split < 0 || splits.get(task.split).startsFile() || place.line() == 0) {
            return task.failure;
        }
        int first = task.split;
        while (!splits.get(first).startsFile()) {
            first--;
        }
        Storage storage = job.storage;
        long before = tasks(splits.subList(first, task.split))
                .map(split -> split.countLines(storage))
                .reduce(Long::sum);
        return new DataException(found.withPlace(new Place(place.source(), before + place.line(), place.column(), 0)));
    }

    /** Places count from the start of each file, and after a shuffle from the start of its result. */
    private void joinRejects(List<Phase<?>> phases, RejectsFile rejects) throws IOException {
        for (int phase = 0; phase < phases.size(); phase++) {
            long lines = 0;
            long records = 0;
            for (Ledger.Entry entry : phases.get(phase).entries()) {
                if (phase == 0 && splits.get(entry.partition()).startsFile()) {
                    lines = 0;
                    records = 0;
                }
                rejects.append(entry, lines, records);
                lines += entry.lines();
                records += entry.counts().read();
            }
        }
    }
}
