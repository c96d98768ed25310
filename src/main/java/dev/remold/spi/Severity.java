package dev.remold.spi;

/** How bad a {@link Message} or {@link Marker} is. */
public enum Severity {
    WARNING,
    ERROR;

    @Override
    public String toString() {
        return this == ERROR ? "error" : "warning";
    }
}
