package dev.remold;

import static java.util.Objects.requireNonNull;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;

/** Names a collection of a project: a database and a collection in it, or a directory and a file in it. */
public record CollectionAddress(String container, String name) {
    public CollectionAddress {
        requireNonNull(container, "container");
        requireNonNull(name, "name");
    }

    public static CollectionAddress of(String container, String name) {
        return new CollectionAddress(container, name);
    }

    /** The address of a file in a project's directory: its name counts less its compression ending and last extension. */
    public static CollectionAddress ofFile(String directoryName, String fileName) {
        return new CollectionAddress(directoryName, ProjectDirectory.collectionName(fileName));
    }

    /** Reads {@code container.name}, split at the first dot, or throws a {@link RuleException}. */
    public static CollectionAddress parse(String address) {
        int dot = address.indexOf('.');
        if (dot < 0) {
            throw new RuleException(
                    Diagnostic.of("the address \"" + address + "\" has no dot").withHelp("write it as container.name"));
        }
        return new CollectionAddress(address.substring(0, dot), address.substring(dot + 1));
    }

    @Override
    public String toString() {
        return container + "." + name;
    }
}
