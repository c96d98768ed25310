package dev.remold.lang.python;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Acts when one stretch of work lasts too long. Starting a stretch reads no clock: a thread looks now and then whether
 * it is still the same one, and ends when there is no work.
 */
final class Watchdog {
    private static final long TICK_NANOS = 50_000_000;

    private final Runnable onExpiry;
    private long stretch;
    private long limitNanos;
    private boolean working;
    private boolean watched;

    Watchdog(Runnable onExpiry) {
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
                spent = stretch == seen ? spent + TICK_NANOS : 0;
                seen = stretch;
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
