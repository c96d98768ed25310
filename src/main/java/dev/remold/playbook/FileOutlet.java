package dev.remold.playbook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.json.JsonWriter;
import dev.remold.spi.DataException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Writes the records of one destination. Workers encode their batches at once, and hand them over in order. */
final class FileOutlet implements Outlet {
    final Destination destination;
    private final Outdir outdir;
    private final @Nullable Path fixed;
    private final @Nullable OutputStream direct;
    private final Limits limits;

    /** By name, as checking a new one asks the file system. */
    private final Map<String, Path> checked = new ConcurrentHashMap<>();

    /** In the order of their first records. */
    private final Map<Path, Share> shares = new LinkedHashMap<>();

    /** What this writer has for one file. */
    private static final class Share {
        @Nullable
        Backlog backlog;

        long records;
    }

    /** What one batch has for one file. */
    private final class Lines {
        final JsonWriter text = new JsonWriter(limits.maxDepth());
        int records;
    }

    /**
     * @param fixed the one file, unless records name theirs
     * @param direct the stream of that file, if this writer may use it during the run
     */
    FileOutlet(
            Destination destination,
            Outdir outdir,
            @Nullable Path fixed,
            @Nullable OutputStream direct,
            Limits limits) {
        this.destination = destination;
        this.outdir = outdir;
        this.fixed = fixed;
        this.direct = direct;
        this.limits = limits;
        if (fixed != null) {
            shares.put(fixed, new Share());
        }
    }

    @Override
    public boolean keepsRecords() {
        return false;
    }

    @Override
    public boolean survivesFailure() {
        return true;
    }

    @Override
    public Part newPart() {
        Lines only = new Lines();
        Map<Path, Lines> partitions = new LinkedHashMap<>();
        return new Part() {
            @Override
            public void add(JsonNode record) {
                try {
                    encode(
                            record,
                            fixed != null ? only : partitions.computeIfAbsent(fileFor(record), file -> new Lines()));
                } catch (DataException e) {
                    throw e.with(e.diagnostic().withRule(destination.label()));
                }
            }

            @Override
            public void commit() {
                if (fixed != null) {
                    send(fixed, only);
                }
                partitions.forEach(FileOutlet.this::send);
                partitions.clear();
            }
        };
    }

    private Path fileFor(JsonNode record) {
        return checked.computeIfAbsent(requireNonNull(destination.nameOf()).apply(record), outdir::fileFor);
    }

    private void encode(JsonNode record, Lines lines) {
        int before = lines.text.size();
        try {
            destination.encoding().write(record, lines.text);
        } catch (RuntimeException | StackOverflowError e) {
            lines.text.truncate(before);
            throw e;
        }
        lines.text.writeByte('\n');
        lines.records++;
    }

    private void send(Path file, Lines lines) {
        if (lines.records == 0) {
            return;
        }
        Share share = shares.computeIfAbsent(file, unused -> new Share());
        share.records += lines.records;
        if (direct == null) {
            share.backlog = share.backlog == null ? outdir.newBacklog() : share.backlog;
            share.backlog.add(lines.text.buffer(), lines.text.size());
        } else {
            try {
                direct.write(lines.text.buffer(), 0, lines.text.size());
            } catch (IOException e) {
                throw IoFailures.writing(file.toString(), e);
            }
        }
        lines.text.truncate(0);
        lines.records = 0;
    }

    Set<Path> files() {
        return shares.keySet();
    }

    long written() {
        return shares.values().stream().mapToLong(share -> share.records).sum();
    }

    /** Writes what has waited for one of the {@link #files}, and gives the number of all its records. */
    long drain(Path file, OutputStream out) {
        Share share = requireNonNull(shares.get(file));
        try {
            if (share.backlog != null) {
                share.backlog.transferTo(out);
            }
        } catch (IOException e) {
            throw IoFailures.writing(file.toString(), e);
        }
        return share.records;
    }
}
