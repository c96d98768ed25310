package dev.remold;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a playbook did.
 *
 * @param inputs for each input, the steps that its records went through and how many lines they gave to files
 * @param files the number of records in each file that was written
 * @param rejects the file with the records that were set aside, if there are any
 */
public record PlaybookSummary(List<Summary> inputs, Map<Path, Long> files, Optional<Path> rejects) {
    public PlaybookSummary {
        inputs = List.copyOf(inputs);
        files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
    }

    /** The records of all inputs that were set aside. */
    public long rejected() {
        return inputs.stream().mapToLong(Summary::rejected).sum();
    }
}
