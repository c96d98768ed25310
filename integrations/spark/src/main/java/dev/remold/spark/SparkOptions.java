package dev.remold.spark;

import dev.remold.RunOptions;
import org.jspecify.annotations.Nullable;

/** How a run from files to files goes. Paths are Hadoop's. Immutable: each method returns a new value. */
public final class SparkOptions {
    final Recipe<RunOptions> reading;
    final @Nullable String rejects;
    final long maxRejects;
    final @Nullable String report;
    final RunOptions.Unmatched unmatched;

    private SparkOptions(
            Recipe<RunOptions> reading,
            @Nullable String rejects,
            long maxRejects,
            @Nullable String report,
            RunOptions.Unmatched unmatched) {
        this.reading = reading;
        this.rejects = rejects;
        this.maxRejects = maxRejects;
        this.report = report;
        this.unmatched = unmatched;
    }

    public static SparkOptions defaults() {
        return new SparkOptions(RunOptions::defaults, null, Long.MAX_VALUE, null, RunOptions.Unmatched.SKIP);
    }

    /** Says how files are read: their format, table layout, selection and limits. No other option counts. */
    public SparkOptions reading(Recipe<RunOptions> options) {
        return new SparkOptions(options, rejects, maxRejects, report, unmatched);
    }

    /** Sets bad records aside in this one file, and goes on. */
    public SparkOptions rejects(String file) {
        return new SparkOptions(reading, file, maxRejects, report, unmatched);
    }

    /** Fails the run when more than this many records go to {@link #rejects}. */
    public SparkOptions maxRejects(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of rejects must not be negative");
        }
        return new SparkOptions(reading, rejects, count, report, unmatched);
    }

    /** Writes the summary of a successful run to this file, as JSON. */
    public SparkOptions report(String file) {
        return new SparkOptions(reading, rejects, maxRejects, file, unmatched);
    }

    public SparkOptions unmatched(RunOptions.Unmatched choice) {
        return new SparkOptions(reading, rejects, maxRejects, report, choice);
    }
}
