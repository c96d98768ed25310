package dev.remold;

import java.nio.file.Path;
import java.util.List;

/**
 * What a project did with a directory.
 *
 * @param collections one summary for each file that was transformed, by name
 * @param skipped the entries that no collection matches; they were not copied
 * @param unused the collections that no file matches
 */
public record ProjectSummary(List<Summary> collections, List<Path> skipped, List<CollectionAddress> unused) {
    public ProjectSummary {
        collections = List.copyOf(collections);
        skipped = List.copyOf(skipped);
        unused = List.copyOf(unused);
    }
}
