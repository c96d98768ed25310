package dev.remold;

import dev.remold.io.Compression;
import dev.remold.io.IoFailures;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The entries of a project's input directory, and their addresses. */
final class ProjectDirectory {
    private final Path directory;
    private final String container;

    ProjectDirectory(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw new InputOutputException(
                    "the input of a project must be a directory, and " + directory + " is not",
                    "to run one collection on a file, name it with --address");
        }
        this.directory = directory;
        String written = String.valueOf(directory.getFileName());
        try {
            boolean isNamed = !written.isEmpty() && !written.equals(".") && !written.equals("..");
            this.container =
                    isNamed ? written : String.valueOf(directory.toRealPath().getFileName());
        } catch (IOException e) {
            throw IoFailures.reading(directory.toString(), e);
        }
    }

    /** In the order of their names, less the files in which mongodump describes its collections. */
    List<Path> entries() {
        try (Stream<Path> listed = Files.list(directory)) {
            List<Path> entries = listed.sorted().toList();
            boolean isDump = entries.stream().anyMatch(entry -> Format.named(entry) == Format.BSON);
            return entries.stream()
                    .filter(entry -> !isDump || !describesDump(entry))
                    .toList();
        } catch (IOException e) {
            throw IoFailures.reading(directory.toString(), e);
        }
    }

    private static boolean describesDump(Path entry) {
        String name = Compression.plainName(String.valueOf(entry.getFileName()));
        return name.endsWith(".metadata.json") || name.equals("prelude.json");
    }

    CollectionAddress address(Path entry) {
        return address(collectionName(entry));
    }

    CollectionAddress address(String collection) {
        return new CollectionAddress(container, collection);
    }

    /** A file's name less its compression ending and last extension. */
    static String collectionName(Path entry) {
        return collectionName(String.valueOf(entry.getFileName()));
    }

    static String collectionName(String fileName) {
        String name = Compression.plainName(fileName);
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }

    /** Under {@link RunOptions.Unmatched#FAIL}, refuses a directory with an entry that has no rules. */
    void checkMatched(Set<CollectionAddress> known, RunOptions options) {
        if (options.unmatched != RunOptions.Unmatched.FAIL) {
            return;
        }
        for (Path entry : entries()) {
            if (!known.contains(address(entry)) || Files.isDirectory(entry)) {
                throw new InputOutputException(
                        "no collection of the project matches " + entry,
                        "add one with the address " + address(entry) + ", or pass --unmatched skip or copy");
            }
        }
    }
}
