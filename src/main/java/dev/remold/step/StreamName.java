package dev.remold.step;

/**
 * What a stream is called.
 *
 * @param container the first part of its address; empty for a file
 * @param name empty for records in memory whose rules have no address
 */
public record StreamName(String container, String name) {
    public static final StreamName NONE = new StreamName("", "");

    public boolean isNamed() {
        return !name.isEmpty();
    }

    @Override
    public String toString() {
        return container.isEmpty() ? name : container + "." + name;
    }
}
