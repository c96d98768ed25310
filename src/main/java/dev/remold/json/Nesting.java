package dev.remold.json;

import java.util.function.Supplier;

/**
 * How deep a value may be when it is turned into text or read from text in the middle of a run, as by {@code tojson}.
 * Rules are compiled before a run's options are known, and are shared between runs, so the limit goes with the thread.
 */
public final class Nesting {
    public static final int DEFAULT = 1000;
    public static final String HELP = "raise the limit with --max-depth";

    private static final ThreadLocal<Integer> RAISED = new InheritableThreadLocal<>();

    private Nesting() {}

    public static int limit() {
        Integer raised = RAISED.get();
        return raised == null ? DEFAULT : raised;
    }

    /** Does the work, also on the threads that it starts, under a limit that is never below the default. */
    public static <T> T allowing(int levels, Supplier<T> work) {
        int outer = limit();
        RAISED.set(Math.max(DEFAULT, levels));
        try {
            return work.get();
        } finally {
            RAISED.set(outer);
        }
    }

    /** The message for something that goes over a limit. */
    public static String exceeded(String what, int levels) {
        return what + " is nested more than " + levels + " levels deep";
    }
}
