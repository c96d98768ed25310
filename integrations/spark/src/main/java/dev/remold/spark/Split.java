package dev.remold.spark;

import dev.remold.Partition;
import dev.remold.Phases;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What one task reads: a file, or the records of a JSON Lines file from about {@code start} to about {@code end}. */
final class Split implements Serializable {
    private static final long serialVersionUID = 1;

    private static final long END_OF_FILE = Long.MAX_VALUE;
    private static final int HEAD_BYTES = 1 << 20;

    // Plain fields, since Kryo cannot send a record.
    private final String uri;
    private final String name;
    private final long start;
    private final long end;

    /** @param name the file in messages */
    private Split(Path file, String name, long start, long end) {
        this.uri = file.toUri().toString();
        this.name = name;
        this.start = start;
        this.end = end;
    }

    boolean startsFile() {
        return start == 0;
    }

    /** A file in even splits of at most this size, if it can be divided. */
    static List<Split> of(FileStatus file, String name, long size, Phases phases, Storage storage) throws IOException {
        Path path = file.getPath();
        long count = (file.getLen() + size - 1) / size;
        if (count < 2 || !phases.isDivisible(name, head(path, storage))) {
            return List.of(new Split(path, name, 0, END_OF_FILE));
        }
        long even = file.getLen() / count;
        List<Split> splits = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            splits.add(new Split(path, name, i * even, i == count - 1 ? END_OF_FILE : (i + 1) * even));
        }
        return splits;
    }

    private static byte[] head(Path file, Storage storage) throws IOException {
        try (InputStream in = storage.of(file).open(file)) {
            return in.readNBytes(HEAD_BYTES);
        }
    }

    Partition start(Phases phases, Storage storage, Attempt attempt, @Nullable Consumer<byte[]> rejects) {
        try {
            InputStream in = attempt.reading(open(storage));
            return start == 0 && end == END_OF_FILE
                    ? phases.readFile(in, name, rejects)
                    : phases.readLines(in, name, rejects);
        } catch (IOException e) {
            throw Storage.failure("read", name, e);
        }
    }

    long countLines(Storage storage) throws IOException {
        try (SplitStream in = open(storage)) {
            in.transferTo(OutputStream.nullOutputStream());
            return in.lines();
        }
    }

    private SplitStream open(Storage storage) throws IOException {
        Path file = new Path(URI.create(uri));
        return new SplitStream(storage.of(file).open(file), start, end);
    }
}
