package dev.remold.playbook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.OutputFile;
import dev.remold.io.TempFile;
import dev.remold.json.Json;
import dev.remold.json.JsonWriter;
import dev.remold.spi.DataException;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The files of a run. The first writer of a fixed name writes straight to its file. What the others write waits on
 * disk, and is added at the end, writer by writer. So a shared file has the same order in every run, and any number of
 * partitions need one open file.
 */
public final class Outdir implements AutoCloseable {
    private final Path root;
    private final Function<Path, OutputFile> files;
    private final Limits limits;
    private final List<FileOutlet> outlets = new ArrayList<>();
    private final Map<Path, OutputFile> started = new LinkedHashMap<>();
    private final Deque<Path> madeFolders = new ArrayDeque<>();
    private @Nullable TempFile disk;

    /** @param files starts a file that appears when the run has succeeded */
    public Outdir(Path root, Function<Path, OutputFile> files, Limits limits) {
        this.root = root;
        this.files = files;
        this.limits = limits;
    }

    /** The file of this name under a directory, or null when the name would lead elsewhere or is none. */
    static @Nullable Path under(Path root, String name) {
        try {
            Path relative = Path.of(name);
            for (Path segment : relative) {
                if (segment.toString().equals("..") || segment.toString().getBytes(UTF_8).length > 255) {
                    return null;
                }
            }
            Path file = root.resolve(relative).normalize();
            return file.startsWith(root) && !file.equals(root) && !name.endsWith("/") ? file : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** The file of a name that a record gave. Not even a symbolic link may lead it out of the directory. */
    Path fileFor(String name) {
        Path file = under(root, name);
        if (file == null || leavesByLink(file)) {
            throw new DataException(
                    Json.describe(TextNode.valueOf(name)) + " is not the name of a file inside " + root,
                    "clean the value that the name is made of, for instance with regexReplace");
        }
        return file;
    }

    private boolean leavesByLink(Path file) {
        Path existing = file;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = requireNonNull(existing.getParent());
        }
        try {
            return !existing.toRealPath().startsWith(root.toRealPath());
        } catch (IOException dangling) {
            return true;
        }
    }

    /** Starts a writer, and its file if the name is fixed. */
    Outlet open(Destination destination) {
        makeFolders(root);
        Path fixed = destination.nameOf() == null ? under(root, destination.name()) : null;
        OutputStream direct = fixed == null || started.containsKey(fixed) ? null : start(fixed, destination).stream();
        FileOutlet outlet = new FileOutlet(destination, this, fixed, direct, limits);
        outlets.add(outlet);
        return outlet;
    }

    private OutputFile start(Path path, Destination destination) {
        makeFolders(requireNonNull(path.getParent()));
        OutputFile file = files.apply(path);
        started.put(path, file);
        JsonWriter head = new JsonWriter(1);
        destination.encoding().writeHead(head);
        try {
            file.stream().write(head.buffer(), 0, head.size());
        } catch (IOException e) {
            throw IoFailures.writing(path.toString(), e);
        }
        return file;
    }

    /** Makes a folder and those above it. */
    public void makeFolders(Path folder) {
        if (!Files.isDirectory(folder)) {
            makeFolders(requireNonNull(folder.getParent()));
            try {
                madeFolders.push(Files.createDirectory(folder));
            } catch (IOException e) {
                throw IoFailures.writing(folder.toString(), e);
            }
        }
    }

    synchronized Backlog newBacklog() {
        disk = disk == null ? new TempFile(limits) : disk;
        return new Backlog(disk);
    }

    /** Ends every file, and gives the number of records in each. */
    public Map<Path, Long> complete() {
        Map<Path, List<FileOutlet>> writers = new LinkedHashMap<>();
        for (FileOutlet outlet : outlets) {
            for (Path path : outlet.files()) {
                writers.computeIfAbsent(path, unused -> new ArrayList<>()).add(outlet);
            }
        }
        Map<Path, Long> records = new LinkedHashMap<>();
        writers.forEach((path, all) -> records.put(path, complete(path, all)));
        return records;
    }

    private long complete(Path path, List<FileOutlet> writers) {
        OutputFile file = started.get(path);
        file = file == null ? start(path, writers.get(0).destination) : file;
        long records = 0;
        for (FileOutlet writer : writers) {
            if (writers.size() > 1 && !writer.destination.encoding().canShareFile()) {
                throw new InputOutputException(
                        writer.destination.label() + " and another writer would both write " + path,
                        "give a table a file of its own");
            }
            records += writer.drain(path, file.stream());
        }
        file.complete();
        return records;
    }

    /** Removes the folders that were made for a run that failed, once its files are gone. */
    public void removeEmptyFolders() {
        for (Path folder : madeFolders) {
            try {
                Files.delete(folder);
            } catch (IOException inUse) {
                // Somebody else has put a file there.
            }
        }
    }

    @Override
    public synchronized void close() {
        if (disk != null) {
            disk.close();
        }
    }
}
