package dev.remold;

import dev.remold.io.TempFile;
import dev.remold.playbook.Segment;
import dev.remold.run.Reject;
import dev.remold.spi.Diagnostic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The records that a playbook sets aside. Each segment's wait on disk, so that their order is the same in every run. */
final class PlaybookRejects implements AutoCloseable {
    private final RunOptions options;
    private final Map<Segment, TempFile> spools = new HashMap<>();
    private final Map<Segment, Map<Integer, Diagnostic>> firstOfStage = new HashMap<>();
    private long count;

    PlaybookRejects(RunOptions options) {
        this.options = options;
    }

    /** Keeps a bad record, or throws its failure when the run may not go on without it. */
    synchronized void add(Segment segment, Reject reject) {
        if (options.rejects == null && !segment.expects(reject)) {
            Diagnostic failure = reject.failure().diagnostic();
            throw reject.failure()
                    .with(failure.withHelp((failure.help().isEmpty() ? "" : failure.help() + "; ")
                            + "to set such records aside and go on, pass --rejects FILE"));
        }
        byte[] line = RejectsFile.line(reject, "", List.of(), ++count, options.maxRejects);
        firstOfStage
                .computeIfAbsent(segment, unused -> new TreeMap<>())
                .putIfAbsent(reject.stage(), reject.failure().diagnostic());
        spools.computeIfAbsent(segment, unused -> new TempFile(options.limits)).append(line, 0, line.length);
    }

    /** Why each step of a segment, and its reader, rejected its first record. */
    synchronized List<String> examples(Segment segment) {
        return firstOfStage.getOrDefault(segment, Map.of()).values().stream()
                .map(first -> "rejected, for instance: " + first)
                .toList();
    }

    synchronized boolean isEmpty() {
        return count == 0;
    }

    synchronized void moveTo(RejectsFile file, List<Segment> segments) {
        segments.stream().map(spools::get).filter(Objects::nonNull).forEach(spool -> file.addLines(spool.input()));
    }

    @Override
    public synchronized void close() {
        spools.values().forEach(TempFile::close);
    }
}
