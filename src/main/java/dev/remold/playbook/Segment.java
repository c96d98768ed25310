package dev.remold.playbook;

import dev.remold.io.RecordSource;
import dev.remold.io.ResultSink;
import dev.remold.run.Plan;
import dev.remold.run.Reject;
import dev.remold.run.Stage;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** A stretch of the graph without a branch, which the runner takes as one plan. */
public final class Segment {
    /** The name of the input that its records stem from. */
    public final String input;

    final List<Stage> stages = new ArrayList<>();
    final List<Outlet> outlets = new ArrayList<>();

    /** The lookup tables that must be whole before it starts. */
    final List<Channel> tables = new ArrayList<>();

    private final Graph graph;
    private final RecordSource source;
    private final boolean readsInput;

    Segment(Graph graph, String input, boolean readsInput, RecordSource source) {
        this.graph = graph;
        this.input = input;
        this.readsInput = readsInput;
        this.source = source;
    }

    /** Whether it is the first of its input's segments. */
    public boolean readsInput() {
        return readsInput;
    }

    /** Whether a program feeds it, which would hold up its own input if this segment waited. */
    boolean isPiped() {
        return !readsInput && !(source instanceof Channel);
    }

    void awaits(Channel table) {
        tables.add(table);
        if (source instanceof Channel channel) {
            channel.expectLateReader();
        }
    }

    /** Whether it has a step that keeps records or keys, and so needs a share of the memory. */
    public boolean holdsRecords() {
        return stages.stream().anyMatch(stage -> !(stage.step() instanceof Step.PerRecord));
    }

    public Plan plan() {
        return new Plan(stages);
    }

    public RecordSource source() {
        return source;
    }

    public ResultSink sink() {
        return new Fork(outlets, graph::hasStopped);
    }

    /** Whether Sifter would go on without this record, so that it is set aside even when nobody asked for that. */
    public boolean expects(Reject reject) {
        return reject.stage() < 0 ? reject.text().format().equals("csv") : graph.isLenient(stages.get(reject.stage()));
    }

    /** Once it has run: the lines that it gave to files. */
    public long written() {
        return outlets.stream()
                .mapToLong(outlet -> outlet instanceof FileOutlet file ? file.written() : 0)
                .sum();
    }
}
