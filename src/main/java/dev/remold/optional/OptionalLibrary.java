package dev.remold.optional;

import static java.util.Objects.requireNonNull;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** An optional dependency, known by one of its classes. Ask for it before using any class that names it. */
public enum OptionalLibrary {
    AVRO("org.apache.avro.Schema"),
    BSON("org.bson.BsonReader"),
    COMMONS_COMPRESS("org.apache.commons.compress.compressors.CompressorInputStream"),
    GRAALPY("com.oracle.graal.python.PythonLanguage"),
    PARQUET("org.apache.parquet.column.ColumnReader"),
    POLYGLOT("org.graalvm.polyglot.Engine"),
    POSTGRESQL("org.postgresql.Driver"),
    SNAPPY("org.xerial.snappy.Snappy"),
    SQLITE("org.sqlite.SQLiteConfig"),
    WOODSTOX("com.ctc.wstx.stax.WstxInputFactory"),
    XZ("org.tukaani.xz.XZInputStream"),
    ZSTD("com.github.luben.zstd.ZstdInputStreamNoFinalizer");

    private final String className;

    OptionalLibrary(String className) {
        this.className = className;
    }

    /** Throws what {@link #missing} finds. */
    public static void require(String feature, OptionalLibrary... libraries) {
        Diagnostic missing = missing(feature, libraries);
        if (missing != null) {
            throw new InputOutputException(missing, null);
        }
    }

    /** Names all of a feature's libraries that are absent, or gives null. */
    public static @Nullable Diagnostic missing(String feature, OptionalLibrary... libraries) {
        List<String> absent = new ArrayList<>();
        for (OptionalLibrary library : libraries) {
            if (!library.isPresent()) {
                absent.add(library.coordinates());
            }
        }
        if (absent.isEmpty()) {
            return null;
        }
        boolean one = absent.size() == 1;
        return Diagnostic.of(feature + " needs " + (one ? "a library that is" : "libraries that are")
                        + " not on the class path")
                .withHelp("add the " + (one ? "dependency " : "dependencies ") + String.join(" and ", absent));
    }

    private boolean isPresent() {
        try {
            Class.forName(className, false, OptionalLibrary.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | NoClassDefFoundError e) {
            return false;
        }
    }

    private String coordinates() {
        try (InputStream in = requireNonNull(OptionalLibrary.class.getResourceAsStream("coordinates.properties"))) {
            Properties coordinates = new Properties();
            coordinates.load(in);
            return requireNonNull(coordinates.getProperty(name()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
