package dev.remold.spark;

import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** Prepares each result of a job in a hidden directory beside its target, and at the end renames them all. */
final class Staging implements AutoCloseable {
    private static final String NEW = "new";
    private static final String OLD = "old";

    private record Move(Path from, Path to) {}

    private final Storage storage;

    /** By target. */
    private final Map<Path, Path> rooms = new LinkedHashMap<>();

    /** The directories that did not exist before, inner ones first. A job that fails does not leave them. */
    private final List<Path> created = new ArrayList<>();

    Staging(Storage storage) {
        this.storage = storage;
    }

    /** Where to write what will be the target. Other names in the same directory are free for temporary files. */
    Path prepare(Path target) throws IOException {
        if (target.isRoot()) {
            throw new InputOutputException("cannot replace the root " + target, "name a directory in it");
        }
        for (Path other : rooms.keySet()) {
            if (holds(other, target) || holds(target, other)) {
                throw new InputOutputException(
                        "two results would be written to " + (holds(other, target) ? other : target),
                        "rename an input or an output");
            }
        }
        Path room = new Path(target.getParent(), ".remold-" + UUID.randomUUID());
        FileSystem files = storage.of(room);
        int first = 0;
        for (Path above = room.getParent(); !above.isRoot() && !files.exists(above); above = above.getParent()) {
            created.add(first++, above);
        }
        rooms.put(target, room);
        if (!files.mkdirs(room)) {
            throw new IOException("cannot create " + room);
        }
        if (files.exists(target)) {
            // What replaces a private result is private while it is written, too.
            files.setPermission(room, roomFor(files.getFileStatus(target).getPermission()));
        }
        return new Path(room, NEW);
    }

    /** Whoever may read the target may enter, and whoever may write it may work there. */
    private static FsPermission roomFor(FsPermission target) {
        int mode = target.toShort() & 0777;
        return new FsPermission((short) (0700 | mode | (mode & 0444) >> 2));
    }

    private static boolean holds(Path outer, Path inner) {
        return (inner + "/").startsWith(outer + "/");
    }

    /** Replaces the targets. If one rename fails, the others are undone. */
    void publish() throws IOException {
        Deque<Move> done = new ArrayDeque<>();
        try {
            for (Map.Entry<Path, Path> each : rooms.entrySet()) {
                Path target = each.getKey();
                Path fresh = new Path(each.getValue(), NEW);
                FileSystem files = storage.of(target);
                if (files.exists(target)) {
                    files.setPermission(fresh, files.getFileStatus(target).getPermission());
                    done.push(move(target, new Path(each.getValue(), OLD)));
                }
                done.push(move(fresh, target));
            }
        } catch (IOException e) {
            Map<Path, Path> all = Map.copyOf(rooms);
            rooms.clear(); // They hold the old results until all are back.
            for (Move move : done) {
                move(move.to(), move.from());
            }
            rooms.putAll(all);
            throw e;
        }
    }

    void rename(Path from, Path to) throws IOException {
        if (!storage.of(from).rename(from, to)) {
            throw new IOException("cannot rename " + from + " to " + to);
        }
    }

    private Move move(Path from, Path to) throws IOException {
        rename(from, to);
        return new Move(from, to);
    }

    @Override
    public void close() throws IOException {
        for (Path room : rooms.values()) {
            storage.of(room).delete(room, true);
        }
        for (Path directory : created) {
            FileSystem files = storage.of(directory);
            if (files.exists(directory) && files.listStatus(directory).length == 0) {
                files.delete(directory, false);
            }
        }
    }
}
