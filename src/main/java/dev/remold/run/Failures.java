package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Workers;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import org.jspecify.annotations.Nullable;

/** Adds to a step's failure what only the runner knows: the rule, the record and its place. */
public final class Failures {
    private static final int SHOWN = 200;

    private Failures() {}

    /**
     * Describes what was thrown.
     *
     * @param stage the stage that threw it, or null when it came from reading or writing
     */
    static RuntimeException describe(Throwable thrown, @Nullable Stage stage, @Nullable JsonNode record, Place place) {
        if (thrown instanceof RuntimeException other
                && !(thrown instanceof DataException)
                && (stage == null || thrown instanceof RemoldException)) {
            return other;
        }
        DataException failure = thrown instanceof DataException data ? data : new DataException(cause(thrown), thrown);
        Diagnostic diagnostic = failure.diagnostic();
        if (diagnostic.place().equals(Place.UNKNOWN)) {
            diagnostic = diagnostic.withPlace(place);
        }
        if (stage != null) {
            diagnostic = diagnostic.withRule(stage.label());
        }
        return failure.with(record == null ? diagnostic : diagnostic.withRecord(Json.shorten(record, SHOWN)));
    }

    private static Diagnostic cause(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            return Diagnostic.of("the rule or the value is nested too deeply")
                    .withHelp("check the rule for a recursion without end");
        }
        if (thrown instanceof OutOfMemoryError) {
            return Diagnostic.of("out of memory, with a heap of "
                            + Runtime.getRuntime().maxMemory() / (1 << 20) + " MB")
                    .withHelp("give Java more with -Xmx in JAVA_OPTS, drop records and fields in an earlier rule, "
                            + "or use forms that stream or go to disk, such as map, sort_by and group_by; "
                            + "`remold explain` shows which rules hold the whole collection");
        }
        return Diagnostic.of("the rule failed with " + thrown);
    }

    /** Runs a job on a thread with a deep stack, and turns a lack of stack or memory into a message. */
    public static void onDeepStack(Runnable job) {
        Workers workers = new Workers(() -> {});
        workers.start(job);
        try {
            workers.await();
        } catch (StackOverflowError | OutOfMemoryError e) {
            throw describe(e, null, null, Place.UNKNOWN);
        }
    }

    /** The failure for an input that did not fit in memory while it was opened. */
    public static RuntimeException outOfMemory(OutOfMemoryError thrown, String input) {
        return describe(thrown, null, null, new Place(input, 0, 0, 0));
    }
}
