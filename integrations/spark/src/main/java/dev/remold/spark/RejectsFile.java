package dev.remold.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.Phases;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The one rejects file of a job. Each attempt writes its own beside it, and the driver joins those that count. */
final class RejectsFile implements Closeable {
    private final Storage storage;
    private final Path room;
    private final long most;
    private final OutputStream out;
    private long count;

    RejectsFile(Storage storage, Path file, long most) throws IOException {
        this.storage = storage;
        this.room = file.getParent();
        this.most = most;
        this.out = new BufferedOutputStream(storage.of(file).create(file));
    }

    Aside forTasks() {
        return forTasks(storage, room, most);
    }

    private static Aside forTasks(Storage storage, Path room, long most) {
        return attempt -> new Consumer<>() {
            private @Nullable OutputStream own;
            private long count;

            @Override
            public void accept(byte[] reject) {
                Phases.checkRejects(++count, most);
                try {
                    if (own == null) {
                        own = attempt.closing(
                                new BufferedOutputStream(storage.of(room).create(new Path(room, attempt.name))));
                    }
                    own.write(reject);
                    own.write('\n');
                } catch (IOException e) {
                    throw Storage.failure("write", "the rejects", e);
                }
            }
        };
    }

    /** Appends the rejects of a partition that comes after this many lines and records. */
    void append(Ledger.Entry entry, long lines, long records) throws IOException {
        if (entry.counts().rejected() == 0) {
            return;
        }
        count += entry.counts().rejected();
        Phases.checkRejects(count, most);
        Path file = new Path(room, entry.attempt());
        try (BufferedReader in =
                new BufferedReader(new InputStreamReader(storage.of(file).open(file), UTF_8))) {
            for (String line; (line = in.readLine()) != null; ) {
                out.write(Phases.moveReject(line.getBytes(UTF_8), lines, records));
                out.write('\n');
            }
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
