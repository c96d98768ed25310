package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.remold.spi.InputOutputException;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

/** Runs the library on a class path without its optional dependencies. */
class OptionalLibrariesTest {
    /** Converts a text, and gives the result or the message. */
    public static final class Convert implements BinaryOperator<String> {
        @Override
        public String apply(String from, String to) {
            try {
                return Conversion.text("a: 1", Format.valueOf(from), Format.valueOf(to), RunOptions.defaults());
            } catch (InputOutputException e) {
                return e.getMessage();
            }
        }
    }

    @Test
    void namesTheMissingDependency() throws Exception {
        List<URL> required = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.matches(
                    ".*(parquet-|snappy-|bson-|commons-|zstd-|xz-|picocli-|avro-|woodstox-|stax2-|sqlite-)[^/\\\\]*\\.jar")) {
                required.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(required.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
            @SuppressWarnings("unchecked")
            BinaryOperator<String> convert = (BinaryOperator<String>)
                    loader.loadClass(Convert.class.getName()).getConstructor().newInstance();
            assertThat(convert.apply("YAML", "CSV")).isEqualTo("a\n1\n");
            assertThat(convert.apply("CSV", "JSON")).isEqualTo("[]");
            assertThat(convert.apply("XML", "JSON")).contains("com.fasterxml.woodstox:woodstox-core");
            assertThat(convert.apply("AVRO", "JSON")).contains("org.apache.avro:avro");
            assertThat(convert.apply("SQLITE", "JSON")).contains("org.xerial:sqlite-jdbc");
            assertThat(convert.apply("BSON", "JSON")).contains("org.mongodb:bson");
            assertThat(convert.apply("PARQUET", "JSON")).contains("org.apache.parquet:parquet-column");
            assertThat(convert.apply("YAML", "PARQUET")).contains("org.apache.parquet:parquet-column");
        }
    }
}
