package dev.remold;

import dev.remold.io.Compression;
import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.io.RejectLine;
import dev.remold.io.RejectRecords;
import dev.remold.io.TextRecords;
import dev.remold.json.Json;
import dev.remold.run.Plan;
import dev.remold.run.Reject;
import dev.remold.run.Share;
import dev.remold.run.Stage;
import dev.remold.run.Tally;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A collection's rules, for an engine that runs them on many machines. They are cut into phases at each sort, group
 * and unique. The engine runs a {@link Partition} for each part of a phase's records, and carries parcels from one
 * phase to the next. The results of the last, in the order of its partitions, are those of a run in one process.
 *
 * <p>Where a method takes {@code rejects}, that gets the lines of a rejects file, with places that are counted within
 * the partition. With null, a bad record fails it. All partitions of a run must agree in that. Thread-safe.
 */
public final class Phases {
    private final Plan plan;
    private final String input;
    private final RunOptions options;

    /** The stage that starts each phase after the first. */
    private final List<Integer> sortings = new ArrayList<>();

    private Phases(Plan plan, String input, RunOptions options) {
        this.plan = plan;
        this.input = input;
        this.options = options;
        for (int i = plan.leadingPath().size(); i < plan.stages().size(); i++) {
            Stage stage = plan.stages().get(i);
            if (stage.step() instanceof Step.Sorting) {
                sortings.add(i);
            } else if (!(stage.step() instanceof Step.PerRecord)) {
                throw refusal(
                        stage,
                        stage.step() instanceof Step.Ordered
                                ? "depends on the records before each one"
                                : "needs the whole collection in one place",
                        "only rules that work record by record, sort, group or drop duplicates can be;"
                                + " apply this one to their result with the command line");
            }
        }
    }

    /**
     * Cuts the rules up, or throws a {@link RuleException} that names the first which cannot be distributed.
     *
     * @param input what the whole input is called
     * @param options how to read it; {@code threads} is how many partitions share the memory of a process
     */
    public static Phases of(CollectionTransformation rules, String input, RunOptions options) {
        return new Phases(new Marking(null, options.markerListener).bind(rules.plan, input), input, options);
    }

    private static RuleException refusal(Stage stage, String reason, String help) {
        return new RuleException(Diagnostic.of(stage.rule() + " cannot be distributed: `"
                        + stage.step().describe().strip() + "` " + reason)
                .withRule(stage.label())
                .withHelp(help));
    }

    /** One more than the number of sorts, groups and uniques. */
    public int count() {
        return sortings.size() + 1;
    }

    /** Refuses rules that expect their records inside a wrapper object. */
    public void checkSuitsBareRecords() {
        checkEntered(0);
    }

    /** Refuses rules that need more than one record at a time. */
    public void checkSuitsLoneRecords() {
        checkSuitsBareRecords();
        if (!sortings.isEmpty()) {
            throw refusal(
                    plan.stages().get(sortings.get(0)),
                    "needs more than the one record that a function sees",
                    "apply the rules to the whole dataset");
        }
    }

    private void checkEntered(int entered) {
        if (entered < plan.leadingPath().size()) {
            throw refusal(
                    plan.stages().get(entered),
                    "takes a member of a wrapper object, and " + input + " is records without one",
                    "start the rule at the records");
        }
    }

    /** Whether a file that starts with these bytes is plain JSON Lines, whose parts {@link #readLines} can read. */
    public boolean isDivisible(String fileName, byte[] head) {
        Format format = format(fileName);
        if (Compression.of(fileName) != Compression.NONE || (format != null && format != Format.JSONL)) {
            return false;
        }
        try (Input start = open(new ByteArrayInputStream(head), fileName, format)) {
            return start.document instanceof Document.Records records
                    && records.sequence()
                    && !(records.source() instanceof RejectRecords);
        } catch (DataException firstValueGoesOn) {
            return false;
        }
    }

    private @Nullable Format format(String fileName) {
        return Input.format(Source.of(Path.of(fileName.substring(fileName.lastIndexOf('/') + 1))), options);
    }

    private Input open(InputStream in, String name, @Nullable Format format) {
        // Only JSON that is not named outright is looked at for the mark of a rejects file.
        RunOptions how = format == null || options.from != null
                ? options
                : format == Format.JSONL ? options.jsonLines() : options.from(format);
        return Input.open(Source.of(in, name), plan, how, true);
    }

    /** The first phase for a whole file, whose name tells its format and compression. The caller closes the stream. */
    public Partition readFile(InputStream in, String fileName, @Nullable Consumer<byte[]> rejects) {
        try {
            return read(open(Compression.of(fileName).decompress(in), fileName, format(fileName)), rejects);
        } catch (IOException e) {
            throw IoFailures.reading(fileName, e);
        }
    }

    /** The first phase for whole records out of a {@linkplain #isDivisible divisible} file. */
    public Partition readLines(InputStream in, String fileName, @Nullable Consumer<byte[]> rejects) {
        return read(Input.open(Source.of(in, fileName), plan, options.from(Format.JSONL), true), rejects);
    }

    private Partition read(Input opened, @Nullable Consumer<byte[]> rejects) {
        try {
            if (!(opened.document instanceof Document.Records records)) {
                throw notDistributed(
                        opened,
                        "the rules find one value here, and no array of records",
                        "check their path; if the file is a collection of one record, pass --jsonl");
            }
            checkEntered(records.entered());
            if (!sortings.isEmpty() && records.entered() > sortings.get(0)) {
                throw notDistributed(
                        opened, "these records were rejected after a sort", "run them with the command line");
            }
            Share share = share(rejects);
            share.read(records.source(), records.entered());
            return new Partition(share, opened);
        } catch (RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private static DataException notDistributed(Input opened, String message, String help) {
        return new DataException(Diagnostic.of(message)
                .withPlace(new Place(opened.name, 0, 0, 0))
                .withHelp(help));
    }

    /** The first phase for records that are each one JSON text in UTF-8. Blank ones are passed over. */
    public Partition readRecords(Iterator<byte[]> records, @Nullable Consumer<byte[]> rejects) {
        checkSuitsBareRecords();
        Share share = share(rejects);
        share.read(new TextRecords(records, input, options.limits), 0);
        return new Partition(share, null);
    }

    /**
     * A later phase, which counts from 0.
     *
     * @param parcels those for this partition, by the partition that gave them, and then in the order it gave them
     */
    public Partition gather(int phase, Iterator<byte[]> parcels, @Nullable Consumer<byte[]> rejects) {
        Share share = share(rejects);
        try {
            share.gather(sortings.get(phase - 1), parcels, input);
            return new Partition(share, null);
        } catch (RuntimeException e) {
            share.close();
            throw e;
        }
    }

    private Share share(@Nullable Consumer<byte[]> rejects) {
        return new Share(
                plan,
                options.limits.withMemory(options.limits.memoryBytes() / options.threads),
                rejects == null ? null : reject -> rejects.accept(line(reject)));
    }

    private byte[] line(Reject reject) {
        List<String> after = plan.steps().subList(0, reject.stagesDone());
        RejectLine line = new RejectLine(reject.text(), reject.place(), plan.address(), after);
        return Json.toBytes(line.toJson(reject.failure().diagnostic()));
    }

    /** A rejected record's line, with its place moved past the lines and records of earlier partitions. */
    public static byte[] moveReject(byte[] reject, long lines, long records) {
        return RejectLine.moved(reject, lines, records);
    }

    /** Fails as a run in one process does when there are more rejects than {@link RunOptions#maxRejects} allows. */
    public static void checkRejects(long count, long most) {
        if (count > most) {
            throw new DataException(RejectsFile.tooMany(most, ""));
        }
    }

    /** Adds up the counts of each phase's partitions. */
    public Summary summarize(String output, List<List<Partition.Counts>> phases) {
        List<List<Tally>> tallies = phases.stream()
                .map(phase -> phase.stream().map(counts -> counts.tally).toList())
                .toList();
        List<String> warnings = phases.stream()
                .flatMap(List::stream)
                .flatMap(counts -> counts.warnings.stream())
                .toList();
        return Summaries.of(plan, Tally.sum(plan, tallies), input, output, warnings);
    }

    /** The content of a {@linkplain RunOptions#report report}. */
    public static byte[] report(List<Summary> summaries) {
        return Report.of(summaries);
    }
}
