package dev.remold.playbook;

import static java.util.Objects.requireNonNull;

import dev.remold.io.Limits;
import dev.remold.io.RecordSource;
import dev.remold.io.Workers;
import dev.remold.run.Stage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * One run of a playbook. Steps are fused into a segment up to where the stream branches, and all segments run at once,
 * joined by bounded channels.
 *
 * <p>It cannot deadlock. Each segment has one source, so a writer waits only for readers below it in a tree. A segment
 * that needs lookup tables waits for them before it takes its first record, and its channel holds up nobody until then.
 */
public final class Graph implements AutoCloseable {
    private final Wiring wiring;
    private final Map<String, List<Path>> inputFiles;
    private final Limits limits;
    private final LongConsumer progress;
    private final Outdir outdir;
    private final List<Segment> segments = new ArrayList<>();

    /** How to release each thing that a segment may wait on. */
    private final List<Runnable> closers = new ArrayList<>();

    private volatile boolean stopped;

    Graph(Wiring wiring, Map<String, List<Path>> inputFiles, Outdir outdir, Limits limits, LongConsumer progress) {
        this.wiring = wiring;
        this.inputFiles = inputFiles;
        this.outdir = outdir;
        this.limits = limits;
        this.progress = progress;
    }

    /** Opens the outputs, and gives the segments, each input's in the order of the playbook. */
    public List<Segment> open() {
        IdentityHashMap<Destination, Outlet> writers = new IdentityHashMap<>();
        wiring.files.forEach(file -> writers.put(file, outdir.open(file)));
        wiring.inputs.forEach((name, driver) -> {
            Series series = new Series(name, driver.sources().apply(requireNonNull(inputFiles.get(name)), progress));
            closers.add(series::close);
            grow(add(name, true, series), wiring.stream(name), writers);
        });
        return segments;
    }

    private Segment add(String input, boolean readsInput, RecordSource source) {
        Segment segment = new Segment(this, input, readsInput, source);
        segments.add(segment);
        return segment;
    }

    private void grow(Segment segment, Point start, IdentityHashMap<Destination, Outlet> writers) {
        List<Point.Edge> edges = new ArrayList<>();
        gather(start, segment, edges, writers);
        for (Point.Edge edge : edges) {
            Segment next = segment;
            if (edge.program() != null) {
                next = throughProgram(segment, edge.program());
            } else if (edges.size() > 1 || !segment.outlets.isEmpty() || (edge.table() != null && segment.isPiped())) {
                Channel channel = new Channel(segment.input, limits);
                closers.add(channel::close);
                segment.outlets.add(channel);
                next = add(segment.input, false, channel);
            }
            next.stages.addAll(edge.stages());
            if (edge.table() != null) {
                next.awaits(edge.table());
            }
            grow(next, edge.end(), writers);
        }
    }

    /** Takes in the outlets and the edges of a point, and of those that are the same but for their names. */
    private void gather(
            Point point, Segment segment, List<Point.Edge> edges, IdentityHashMap<Destination, Outlet> writers) {
        point.files.forEach(file -> segment.outlets.add(requireNonNull(writers.get(file))));
        for (Channel table : point.tables) {
            closers.add(table::close);
            segment.outlets.add(table);
        }
        for (Point.Edge edge : point.edges) {
            if (edge.stages().isEmpty() && edge.program() == null) {
                gather(edge.end(), segment, edges, writers);
            } else {
                edges.add(edge);
            }
        }
    }

    private Segment throughProgram(Segment segment, Command command) {
        Program program = new Program(command, limits);
        closers.add(program::close);
        segment.outlets.add(program);
        return add(segment.input, false, new Series(command.toString(), List.of(program::output)));
    }

    /** Runs each segment on a thread of its own, and gives what came of each. The first failure stops them all. */
    public <T> List<T> run(Function<Segment, T> runner) {
        Map<Segment, T> results = new ConcurrentHashMap<>();
        Workers workers = new Workers(this::stop);
        for (Segment segment : segments) {
            workers.start(() -> {
                segment.tables.forEach(Channel::awaitEnd);
                results.put(segment, runner.apply(segment));
            });
        }
        workers.await();
        return segments.stream().map(each -> requireNonNull(results.get(each))).toList();
    }

    boolean hasStopped() {
        return stopped;
    }

    boolean isLenient(Stage stage) {
        return wiring.lenient.contains(stage.rule());
    }

    private void stop() {
        if (!stopped) {
            stopped = true;
            closers.forEach(Runnable::run);
        }
    }

    @Override
    public void close() {
        stop();
    }
}
