package dev.remold.lang.python;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/**
 * Acts when one stretch of work lasts too long. Starting a stretch reads no clock: a thread looks now and then whether
 * it is still the same one, and ends when there is no work.
 */
final class Watchdog {
    private static final long TICK_NANOS = 50_000_000;

    private final IntSupplier progress;
    private final Runnable onExpiry;
    private long stretch;
    private long limitNanos;
    private boolean working;
    private boolean watched;

    /** A change of {@code progress} starts a new stretch too. */
    Watchdog(IntSupplier progress, Runnable onExpiry) {
        this.progress = progress;
        this.onExpiry = onExpiry;
    }

    synchronized void start(Duration limit) {
        stretch++;
        limitNanos = limit.toNanos();
        working = true;
        if (!watched) {
            watched = true;
            Thread thread = new Thread(this::watch, "remold-python-watchdog");
            thread.setDaemon(true);
            thread.start();
        }
    }

    synchronized void stop() {
        working = false;
    }

    /** Counts ticks, not time, so that a process that was suspended or collecting garbage is not blamed. */
    private void watch() {
        long seen = -1;
        long spent = 0;
        while (true) {
            LockSupport.parkNanos(TICK_NANOS);
            synchronized (this) {
                long now = stretch << Integer.SIZE | progress.getAsInt();
                spent = now == seen ? spent + TICK_NANOS : 0;
                seen = now;
                watched = working && spent < limitNanos;
                if (!working) {
                    return;
                }
                if (!watched) {
                    break;
                }
            }
        }
        onExpiry.run();
    }
}
