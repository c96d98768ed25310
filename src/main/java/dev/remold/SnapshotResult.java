package dev.remold;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * How one snapshot test went.
 *
 * @param path the snapshot, or the rule file or folder that could not be run
 * @param details the differences path by path, errors and warnings
 */
public record SnapshotResult(Path path, Outcome outcome, List<String> details) {
    public enum Outcome {
        PASSED,
        CREATED,
        UPDATED,
        FAILED
    }

    public SnapshotResult {
        details = List.copyOf(details);
    }

    static SnapshotResult failed(Path path, String detail) {
        return new SnapshotResult(path, Outcome.FAILED, List.of(detail));
    }

    /** For any test framework: throws an {@link AssertionError} for a failure, and says so if a snapshot was written. */
    public void assertPassed() {
        if (outcome == Outcome.FAILED) {
            throw new AssertionError(this + "\nTo accept a new result, run with -Dremold.snapshot.update");
        }
        if (outcome != Outcome.PASSED) {
            System.err.println(this);
        }
    }

    @Override
    public String toString() {
        String word = outcome == Outcome.FAILED ? "FAILED" : outcome.name().toLowerCase(Locale.ROOT);
        StringBuilder text = new StringBuilder(word + " ".repeat(8 - word.length()) + path + "\n");
        details.forEach(detail -> text.append(detail.indent(2)));
        return text.toString().stripTrailing();
    }
}
