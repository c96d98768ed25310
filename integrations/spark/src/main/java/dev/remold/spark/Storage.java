package dev.remold.spark;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** The session's Hadoop file systems, on the driver and in tasks. */
final class Storage implements Serializable {
    private static final long serialVersionUID = 1;

    private final Broadcast<SerializableConfiguration> configuration;

    Storage(SparkSession spark) {
        configuration = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .broadcast(new SerializableConfiguration(spark.sessionState().newHadoopConf()));
    }

    /** Local files go without Hadoop's checksum files, which other programs would leave stale. */
    FileSystem of(Path path) throws IOException {
        FileSystem files = path.getFileSystem(configuration.value().value());
        return files instanceof LocalFileSystem local ? local.getRawFileSystem() : files;
    }

    /** The path in full, so that it means the same on an executor. */
    Path path(String written) {
        if (written.isEmpty() || written.equals("-")) {
            throw new InputOutputException("\"" + written + "\" is not a path", "Spark needs a file or directory");
        }
        try {
            Path path = new Path(written);
            return of(path).makeQualified(path);
        } catch (IOException | IllegalArgumentException e) {
            throw failure("use", written, e);
        }
    }

    static boolean isLocal(Path path) {
        return "file".equals(path.toUri().getScheme());
    }

    /** A directory's entries by name, less hidden files and markers such as {@code _SUCCESS}. */
    List<FileStatus> list(Path directory) throws IOException {
        return visible(of(directory).listStatus(directory));
    }

    static List<FileStatus> visible(FileStatus[] entries) {
        return Arrays.stream(entries)
                .filter(entry -> !entry.getPath().getName().matches("\\..*|_SUCCESS|_(started|committed)_\\d+"))
                .sorted()
                .toList();
    }

    static InputOutputException failure(String verb, Object name, Exception cause) {
        String reason = cause instanceof FileNotFoundException ? cause.getMessage() : cause.toString();
        return new InputOutputException(
                Diagnostic.of("cannot " + verb + " " + name + ": " + reason)
                        .withHelp("check the path and its permissions; the driver and every executor must reach it"),
                cause);
    }
}
