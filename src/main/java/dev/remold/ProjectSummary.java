package dev.remold;

import java.nio.file.Path;
import java.util.List;

/**
 * What a project did with a directory.
 *
 * @param collections one summary for each file that was transformed, by name
 * @param skipped the entries that no collection matches; they were not copied
 * @param copied the files that no collection matches and that were copied unchanged
 * @param unused the collections that no file matches
 */
public record ProjectSummary(
        List<Summary> collections, List<Path> skipped, List<Path> copied, List<CollectionAddress> unused) {
    public ProjectSummary {
        collections = List.copyOf(collections);
        skipped = List.copyOf(skipped);
        copied = List.copyOf(copied);
        unused = List.copyOf(unused);
    }

    /** The records of all collections that were set aside. */
    public long rejected() {
        return collections.stream().mapToLong(Summary::rejected).sum();
    }
}
