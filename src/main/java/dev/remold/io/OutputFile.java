package dev.remold.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that is written aside and renamed into place, so that a failed or killed run leaves the old one. A target
 * that is not a regular file, such as a device or a pipe, is written directly.
 */
public final class OutputFile implements AutoCloseable {
    private static final int MAX_LINKS = 40;

    /** The files written aside that Ctrl-C must remove. Its lock also keeps Ctrl-C from splitting a group of renames. */
    private static final Set<Path> ASIDE = new HashSet<>();

    private static boolean hooked;
    private static boolean exiting;

    private final String name;
    private final Path target;
    private final @Nullable Path aside;
    private @Nullable OutputStream raw;
    private @Nullable OutputStream stream;

    private OutputFile(String name, Path target, @Nullable Path aside) {
        this.name = name;
        this.target = target;
        this.aside = aside;
    }

    /** Starts the file, compressed if its name says so. Closing it without {@link #publish} discards it. */
    public static OutputFile create(Path file) {
        return create(file, Compression.of(file.toString()));
    }

    /** Like {@link #create}, for bytes that are already as the file's name says. */
    public static OutputFile createVerbatim(Path file) {
        return create(file, Compression.NONE);
    }

    private static OutputFile create(Path file, Compression compression) {
        OutputFile output = null;
        try {
            Path target = replaceable(file);
            output = target == null
                    ? new OutputFile(file.toString(), file, null)
                    : new OutputFile(
                            file.toString(),
                            target,
                            target.resolveSibling(".remold-"
                                    + Long.toUnsignedString(
                                            ThreadLocalRandom.current().nextLong(), 36) + ".tmp"));
            output.open(compression);
            return output;
        } catch (IOException e) {
            throw IoFailures.writing(file.toString(), e);
        } finally {
            if (output != null && output.stream == null) {
                output.close();
            }
        }
    }

    /** Gives a file this text, wholly or not at all. */
    public static void replace(Path file, String text) {
        replace(create(file), text.getBytes(UTF_8));
    }

    /** Like {@link #replace(Path, String)}, for bytes that are already as the file's name says. */
    public static void replaceVerbatim(Path file, byte[] content) {
        replace(createVerbatim(file), content);
    }

    private static void replace(OutputFile output, byte[] content) {
        try (output) {
            output.complete(new ByteArrayInputStream(content));
            publish(List.of(output));
        }
    }

    /** Whether the path leads to a regular file, or to none yet, and so is written aside. */
    public static boolean isReplaceable(Path file) {
        try {
            return replaceable(file) != null;
        } catch (IOException e) {
            throw IoFailures.writing(file.toString(), e);
        }
    }

    /** The file that symbolic links lead to; null for a device, a pipe, or an open descriptor such as /dev/stdout. */
    private static @Nullable Path replaceable(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(path); links++) {
            Path folder = requireNonNull(path.getParent()).toRealPath();
            if (folder.startsWith("/proc") || links == MAX_LINKS) {
                return null;
            }
            path = folder.resolve(Files.readSymbolicLink(path));
        }
        return path.startsWith("/dev/fd") || (Files.exists(path) && !Files.isRegularFile(path)) ? null : path;
    }

    private void open(Compression compression) throws IOException {
        if (aside == null) {
            raw = Files.newOutputStream(target, StandardOpenOption.WRITE, StandardOpenOption.APPEND);
        } else {
            boolean replaces = Files.exists(target);
            if (replaces && !Files.isWritable(target)) {
                throw new AccessDeniedException(name);
            }
            createAside(aside, replaces ? Files.getFileAttributeView(target, PosixFileAttributeView.class) : null);
            raw = Files.newOutputStream(aside, StandardOpenOption.WRITE);
        }
        stream = compression.compress(raw);
    }

    private static void createAside(Path aside, @Nullable PosixFileAttributeView replaced) throws IOException {
        synchronized (ASIDE) {
            if (!hooked) {
                Runtime.getRuntime().addShutdownHook(new Thread(OutputFile::discardAll));
                hooked = true;
            }
            checkNotExiting();
            if (replaced == null) {
                Files.createFile(aside);
            } else {
                Files.createFile(
                        aside, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
            ASIDE.add(aside);
        }
        if (replaced != null) {
            copyAccess(replaced.readAttributes(), Files.getFileAttributeView(aside, PosixFileAttributeView.class));
        }
    }

    private static void copyAccess(PosixFileAttributes from, PosixFileAttributeView to) throws IOException {
        try {
            to.setGroup(from.group());
            to.setPermissions(from.permissions());
            to.setOwner(from.owner());
        } catch (FileSystemException notPermitted) {
            // The file stays ours, and private if it could not get the old one's group.
        }
    }

    private static void checkNotExiting() throws IOException {
        if (exiting) {
            throw new IOException("the program is being stopped");
        }
    }

    /** The same for all names that lead to one file. */
    public Path destination() {
        try {
            return aside == null
                    ? target.toAbsolutePath().normalize()
                    : aside.toRealPath().resolveSibling(target.getFileName());
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }

    public OutputStream stream() {
        return requireNonNull(stream);
    }

    /** Writes the whole content, and ends it. */
    public void complete(InputStream content) {
        try {
            content.transferTo(stream());
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
        complete();
    }

    /** Ends the content. One that replaces a file goes to the disk first, or a power cut could lose both. */
    public void complete() {
        try {
            stream().close();
            if (aside != null && Files.exists(target)) {
                try (FileChannel channel = FileChannel.open(aside, StandardOpenOption.WRITE)) {
                    channel.force(false);
                }
            }
        } catch (IOException e) {
            throw IoFailures.writing(name, e);
        }
    }

    /** Renames completed files into place. */
    public static void publish(List<OutputFile> files) {
        synchronized (ASIDE) {
            for (OutputFile file : files) {
                try {
                    checkNotExiting();
                    if (file.aside != null) {
                        Files.move(file.aside, file.target, StandardCopyOption.ATOMIC_MOVE);
                        ASIDE.remove(file.aside);
                    }
                } catch (IOException e) {
                    throw IoFailures.writing(file.name, e);
                }
            }
        }
    }

    @Override
    public void close() {
        try {
            // The file is closed first, so that a compressor cannot make half an output look whole.
            for (OutputStream each : new OutputStream[] {raw, stream}) {
                if (each != null) {
                    each.close();
                }
            }
        } catch (IOException discarded) {
            // The content is either complete already or not wanted.
        }
        synchronized (ASIDE) {
            if (aside != null && ASIDE.remove(aside)) {
                discard(aside);
            }
        }
    }

    private static void discardAll() {
        synchronized (ASIDE) {
            exiting = true;
            ASIDE.forEach(OutputFile::discard);
        }
    }

    private static void discard(Path aside) {
        try {
            Files.deleteIfExists(aside);
        } catch (IOException leftBehind) {
            // The failure that led here matters more than a stray hidden file.
        }
    }
}
