package dev.remold.run;

import dev.remold.io.Turnstile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Commits the lanes' batches in the order of the input. A worker whose batch is early need not wait for its turn: it
 * leaves the lane to the worker before it and goes on with another, so a slow write or a paused thread stalls nobody.
 */
final class Commits {
    private final Supplier<Lane> newLane;
    private final Map<Long, Lane> early = new HashMap<>();
    private final Deque<Lane> free = new ArrayDeque<>();

    /** How many more lanes may be made. */
    private int spareLanes;

    private long turn;
    private boolean cancelled;

    Commits(Supplier<Lane> newLane) {
        this.newLane = newLane;
    }

    synchronized void allowSpareLanes(int lanes) {
        spareLanes = lanes;
    }

    /** Takes a lane that has processed its batch, and gives the one to go on with. */
    Lane handIn(Lane lane) {
        Lane other = awaitTurnOrLeave(lane);
        if (other != null) {
            return other;
        }
        lane.commit();
        Lane committed = lane;
        for (Lane next = passTurn(); next != null; next = passTurn()) {
            committed.catchUp();
            release(committed);
            next.commit();
            committed = next;
        }
        committed.catchUp();
        return committed;
    }

    /** Null when the lane's turn has come. */
    private synchronized @Nullable Lane awaitTurnOrLeave(Lane lane) {
        try {
            while (!cancelled) {
                if (lane.sequence() == turn) {
                    return null;
                }
                if (lane.mayBeLeft() && (!free.isEmpty() || spareLanes > 0)) {
                    early.put(lane.sequence(), lane);
                    spareLanes -= free.isEmpty() ? 1 : 0;
                    return free.isEmpty() ? newLane.get() : free.pop();
                }
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Turnstile.Cancelled();
    }

    /** Gives the next lane to commit, if it was left. */
    private synchronized @Nullable Lane passTurn() {
        if (cancelled) {
            throw new Turnstile.Cancelled();
        }
        notifyAll();
        return early.remove(++turn);
    }

    private synchronized void release(Lane lane) {
        free.push(lane);
        notifyAll();
    }

    synchronized void cancel() {
        cancelled = true;
        notifyAll();
    }
}
