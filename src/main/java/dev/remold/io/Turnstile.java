package dev.remold.io;

/** Lets numbered batches through one at a time and in order. What one holder wrote, the next one sees. */
public final class Turnstile {
    /** The holder is usually done sooner than a thread could be put to sleep and woken. */
    private static final int SPINS = 2000;

    private volatile long turn;
    private volatile boolean cancelled;

    /** Ends a worker because another one failed. */
    public static final class Cancelled extends RuntimeException {
        private static final long serialVersionUID = 1;

        public Cancelled() {
            super(null, null, false, false);
        }
    }

    /** Waits until every earlier batch has left, or throws {@link Cancelled}. */
    public void enter(long sequence) {
        for (int i = 0; i < SPINS && turn != sequence; i++) {
            Thread.onSpinWait();
        }
        if (turn != sequence) {
            sleepUntil(sequence);
        }
        if (cancelled) {
            throw new Cancelled();
        }
    }

    private synchronized void sleepUntil(long sequence) {
        try {
            while (turn != sequence && !cancelled) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Cancelled();
        }
    }

    public synchronized void leave(long sequence) {
        turn = sequence + 1;
        notifyAll();
    }

    public synchronized void cancel() {
        cancelled = true;
        notifyAll();
    }
}
