package dev.remold.io;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Threads with deep stacks, of which the first to fail stops the rest. */
public final class Workers {
    /** Reserved, not used: it lets jq recurse far, and a value be as deep as {@code --max-depth} may say. */
    public static final long STACK_BYTES = 256L << 20;

    /** After a failure, a worker that is still waiting for input on a pipe is left behind. */
    private static final long GRACE_MILLIS = 500;

    private final Runnable cancel;
    private final List<Thread> threads = new ArrayList<>();
    private int running;
    private @Nullable Throwable failure;

    /** {@code cancel} releases the workers that wait for one another. */
    public Workers(Runnable cancel) {
        this.cancel = cancel;
    }

    public synchronized void start(Runnable work) {
        Thread thread = new Thread(null, () -> run(work), "remold-worker", STACK_BYTES);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
        running++;
    }

    private void run(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            fail(e);
        } finally {
            ended();
        }
    }

    private synchronized void fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
            cancel.run();
        }
    }

    private synchronized void ended() {
        running--;
        notifyAll();
    }

    /** Waits for all workers, and throws the first failure. */
    public synchronized void await() {
        try {
            while (running > 0 && failure == null) {
                wait();
            }
            long deadline = System.nanoTime() + GRACE_MILLIS * 1_000_000;
            while (running > 0 && deadline - System.nanoTime() > 0) {
                wait(GRACE_MILLIS);
            }
        } catch (InterruptedException e) {
            fail(new InputOutputException(Diagnostic.of("the run was interrupted"), e));
            threads.forEach(Thread::interrupt);
            Thread.currentThread().interrupt();
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw (RuntimeException) failure;
        }
    }
}
