package dev.remold;

import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Marker;
import dev.remold.spi.Step;
import dev.remold.step.MarkerLog;
import dev.remold.step.StreamName;
import dev.remold.step.StreamStep;
import dev.remold.step.TransformStep;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the transforms of a job which stream they are on, and takes their markers to the log and the state. */
final class Marking {
    private final @Nullable StateDirectory state;
    private final @Nullable Consumer<Marker> listener;
    private final List<MarkerLog> logs = new ArrayList<>();

    /** Without a listener, markers go to the system's log. */
    Marking(@Nullable StateDirectory state, @Nullable Consumer<Marker> listener) {
        this.state = state;
        this.listener = listener;
    }

    /** Does a job's work. Markers are cleared only when it succeeds, and has seen all of its input. */
    void during(boolean seesAll, Runnable work) {
        if (state == null) {
            work.run();
            return;
        }
        state.update(old -> false, List.of()); // A state that cannot be used fails before any work is done.
        try {
            work.run();
        } catch (RuntimeException e) {
            try {
                state.update(old -> false, raised());
            } catch (InputOutputException unsaved) {
                e.addSuppressed(unsaved);
            }
            throw e;
        }
        state.update(old -> seesAll && logs.stream().anyMatch(log -> log.clears(old)), raised());
    }

    private List<Marker> raised() {
        return logs.stream().flatMap(log -> log.raised().stream()).toList();
    }

    /** The plan on the stream of an input, unless its collection's address has named the stream already. */
    Plan bind(Plan plan, String input) {
        return bind(plan, () -> new StreamName("", ProjectDirectory.collectionName(new File(input).getName())));
    }

    private Plan bind(Plan plan, Supplier<StreamName> name) {
        List<Stage> stages = new ArrayList<>();
        Map<String, Integer> namesakes = new HashMap<>();
        boolean hasStreamStep = false;
        for (Stage stage : plan.stages()) {
            hasStreamStep |= stage.step() instanceof StreamStep;
            if (!(stage.step() instanceof TransformStep old)) {
                stages.add(stage);
                continue;
            }
            StreamName stream = old.stream().isNamed() ? old.stream() : name.get();
            String transform = old.transform().name();
            int number = namesakes.merge(transform, 1, Integer::sum);
            MarkerLog log = new MarkerLog(number == 1 ? transform : transform + " #" + number, stream, this::report);
            logs.add(log);
            Step step = old.transform().on(stream, log).step();
            stages.add(new Stage(step, stage.rule(), stage.place(), stage.inBucket()));
        }
        Plan bound = namesakes.isEmpty() ? plan : new Plan(stages, plan.address());
        return hasStreamStep ? ProjectStream.link(bound, name.get().name()) : bound;
    }

    /** A collection's plan, for records in memory: on the stream of its address, with markers in the system's log. */
    static Plan addressed(Plan plan, Optional<CollectionAddress> address) {
        return new Marking(null, null)
                .bind(
                        plan,
                        () -> address.map(each -> new StreamName(each.container(), each.name()))
                                .orElse(StreamName.NONE));
    }

    /** The markers that the transforms of a bound plan have left standing. */
    static List<Marker> raisedIn(Plan plan) {
        List<Marker> markers = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            if (stage.step() instanceof TransformStep step) {
                markers.addAll(step.log().raised());
            }
        }
        return markers;
    }

    /** Saved at once, so that a marker outlasts a run that is killed. */
    private void report(Marker marker) {
        if (listener == null) {
            MarkerLog.toSystemLog(marker);
        } else {
            listener.accept(marker);
        }
        if (state != null) {
            state.update(old -> false, List.of(marker));
        }
    }

    /** What the summary adds to the name of a stage's rule. */
    static String note(Stage stage) {
        return stage.step() instanceof TransformStep.Skipped ? ", skipped by filter_stream" : "";
    }
}
