package dev.remold.step;

import static java.util.Objects.requireNonNull;

import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Marker;
import dev.remold.spi.Markers;
import dev.remold.spi.Place;
import dev.remold.spi.Severity;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one rule marked and cleared on one stream. Shared by the threads of a run. */
public final class MarkerLog {
    private static final int MAX_KEYS = 1000;

    private final String transform;
    private final StreamName stream;
    private final Consumer<Marker> listener;
    private final Map<String, Marker> raised = new ConcurrentHashMap<>();
    private final Set<String> cleared = ConcurrentHashMap.newKeySet();

    /** The listener hears of a marker at once, if its key had none or one of another severity. */
    public MarkerLog(String transform, StreamName stream, Consumer<Marker> listener) {
        this.transform = transform;
        this.stream = stream;
        this.listener = listener;
    }

    /** Where markers go when nobody listens. */
    public static void toSystemLog(Marker marker) {
        System.getLogger("dev.remold")
                .log(
                        marker.severity() == Severity.ERROR ? System.Logger.Level.ERROR : System.Logger.Level.WARNING,
                        marker.toString());
    }

    /** The markers for calls of a transform. {@code ordered} tells that later calls are about later rows. */
    Markers at(Supplier<Place> place, boolean ordered) {
        return new Markers() {
            @Override
            public void error(String key, String text) {
                raise(Severity.ERROR, key, text, place.get(), ordered);
            }

            @Override
            public void warning(String key, String text) {
                raise(Severity.WARNING, key, text, place.get(), ordered);
            }

            @Override
            public void clear(String key) {
                if (!cleared.contains(key)) {
                    checkRoom(cleared.size());
                    cleared.add(key);
                }
                if (ordered) {
                    raised.remove(key);
                }
            }
        };
    }

    private void raise(Severity severity, String key, String text, Place place, boolean ordered) {
        // Most calls repeat what an earlier row said, and need no lock.
        if (!ordered && outranks(raised.get(key), severity, place)) {
            return;
        }
        synchronized (this) {
            Marker old = raised.get(key);
            if (!ordered && outranks(old, severity, place)) {
                return;
            }
            checkRoom(old == null ? raised.size() : 0);
            Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
            Marker marker = new Marker(severity, transform, stream.toString(), key, requireNonNull(text), place, now);
            raised.put(key, marker);
            if (old == null || old.severity() != severity) {
                listener.accept(marker);
            }
        }
    }

    private static boolean outranks(@Nullable Marker old, Severity severity, Place place) {
        return old != null
                && (old.severity() == severity
                        ? old.place().record() < place.record()
                        : old.severity() == Severity.ERROR);
    }

    private static void checkRoom(int keys) {
        if (keys >= MAX_KEYS) {
            throw DataException.fatal(Diagnostic.of("a transform may use at most " + MAX_KEYS + " marker keys")
                    .withHelp("put values from the records in the marker's text, not in its key"));
        }
    }

    /** The markers that stand, by key. */
    public List<Marker> raised() {
        return List.copyOf(new TreeMap<>(raised).values());
    }

    /** Whether a marker is this rule's, on this stream, and its key was cleared. */
    public boolean clears(Marker marker) {
        return marker.transform().equals(transform)
                && marker.stream().equals(stream.toString())
                && cleared.contains(marker.key());
    }
}
