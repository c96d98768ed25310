package dev.remold.spi;

import java.time.Instant;

/**
 * A problem that a transform reported through {@link Markers}.
 *
 * @param transform the rule's {@code transform_name}, or else its type
 * @param stream the collection's address, or else the input's name without its endings
 * @param place the input record that was being worked on
 */
public record Marker(
        Severity severity, String transform, String stream, String key, String text, Place place, Instant time) {
    /** One line. The text may quote the input, so control characters are left out. */
    @Override
    public String toString() {
        String line = severity + " marker " + key + " of " + transform + (stream.isEmpty() ? "" : " on " + stream)
                + ": " + text + (place.equals(Place.UNKNOWN) ? "" : " (" + place + ")");
        return line.replaceAll("\\p{Cc}", " ");
    }
}
