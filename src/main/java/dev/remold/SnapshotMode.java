package dev.remold;

/** What a snapshot test may write. */
public enum SnapshotMode {
    /** Nothing: a missing snapshot is a failure. */
    CHECK,
    /** The snapshots that are missing. */
    CREATE,
    /** Those that are missing or differ. */
    UPDATE;

    /** {@link #UPDATE} under {@code -Dremold.snapshot.update}, {@link #CHECK} under {@code CI=true}, else {@link #CREATE}. */
    public static SnapshotMode ofProcess() {
        if (!System.getProperty("remold.snapshot.update", "false").equals("false")) {
            return UPDATE;
        }
        String ci = System.getenv("CI");
        return Boolean.parseBoolean(ci) || "1".equals(ci) ? CHECK : CREATE;
    }
}
