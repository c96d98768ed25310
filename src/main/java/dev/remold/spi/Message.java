package dev.remold.spi;

import java.util.List;

/**
 * What {@link TransformType#clean} has to say about a setting. An error keeps the rules from loading.
 *
 * @param path the keys (strings) and indexes (integers) that lead to the setting; empty for the whole rule
 */
public record Message(Severity severity, String text, List<Object> path) {
    public Message {
        path = List.copyOf(path);
    }

    public static Message error(String text, Object... path) {
        return new Message(Severity.ERROR, text, List.of(path));
    }

    public static Message warning(String text, Object... path) {
        return new Message(Severity.WARNING, text, List.of(path));
    }
}
