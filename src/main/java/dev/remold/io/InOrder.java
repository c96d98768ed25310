package dev.remold.io;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Runs numbered tasks on several threads, each of which ends in its turn. */
public final class InOrder {
    /** What one thread does with each task that it takes. */
    public interface Worker {
        /** After {@code awaitTurn}, which must be run at least once, all earlier tasks have ended. */
        void run(int index, Runnable awaitTurn);
    }

    private InOrder() {}

    public static void run(int tasks, int threads, Supplier<Worker> newWorker) {
        Turnstile turns = new Turnstile();
        AtomicInteger taken = new AtomicInteger();
        Workers workers = new Workers(turns::cancel);
        for (int i = 0; i < Math.min(threads, tasks); i++) {
            workers.start(() -> {
                Worker worker = newWorker.get();
                for (int next = taken.getAndIncrement(); next < tasks; next = taken.getAndIncrement()) {
                    int turn = next;
                    worker.run(turn, () -> turns.enter(turn));
                    turns.leave(turn);
                }
            });
        }
        workers.await();
    }
}
