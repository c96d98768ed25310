package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.remold.optional.OptionalLibrary;
import dev.remold.spi.RemoldException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the library on a class path without its optional dependencies. */
class OptionalLibrariesTest {
    private static final Pattern OPTIONAL = Pattern.compile(
            "graalvm|(parquet|snappy|bson|commons|zstd|xz|picocli|avro|woodstox|stax2|sqlite|postgresql)-[^/\\\\]*\\.jar");

    private static URLClassLoader loader;

    @TempDir
    Path folder;

    /** Does what a few words say, and gives the message of a failure. */
    public static final class Attempt implements BiFunction<Path, String, String> {
        @Override
        public String apply(Path folder, String task) {
            String[] words = task.split(" ", 2);
            try {
                Path input = Files.writeString(folder.resolve("in.json"), "[{\"a\":1}]");
                switch (words[0]) {
                    case "read" ->
                        Conversion.NO_RULES.run(
                                Files.writeString(folder.resolve(words[1]), "a: 1"), folder.resolve("out.json"));
                    case "write" -> Conversion.NO_RULES.run(input, folder.resolve(words[1]));
                    case "sqlite" -> Database.sqlite(folder.resolve(words[1])).load(Conversion.NO_RULES, input);
                    case "load" -> Database.of(words[1]).load(Conversion.NO_RULES, input);
                    default ->
                        MokshaTransformation.create()
                                .columns(ColumnTable.named("t").column("a", "int", words[1]));
                }
                return "done";
            } catch (RemoldException | IOException e) {
                return e.getMessage();
            }
        }
    }

    @BeforeAll
    static void leaveOutTheOptionalJars() throws IOException {
        List<URL> required = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!OPTIONAL.matcher(entry).find()) {
                required.add(Path.of(entry).toUri().toURL());
            }
        }
        loader = new URLClassLoader(required.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
    }

    @AfterAll
    static void close() throws IOException {
        loader.close();
    }

    @SuppressWarnings("unchecked")
    private String attempt(String task) throws ReflectiveOperationException {
        Object attempt =
                loader.loadClass(Attempt.class.getName()).getConstructor().newInstance();
        return ((BiFunction<Path, String, String>) attempt).apply(folder, task);
    }

    @ParameterizedTest
    @CsvSource({"read x.yaml", "read x.csv", "write x.csv", "write x.jsonl.gz", "column v + 1"})
    void worksWithoutThem(String task) throws ReflectiveOperationException {
        assertThat(attempt(task)).isEqualTo("done");
    }

    @ParameterizedTest
    @CsvSource({
        "read x.json.gz, org.apache.commons:commons-compress",
        "read x.json.bz2, org.apache.commons:commons-compress",
        "write x.json.bz2, org.apache.commons:commons-compress",
        "read x.json.zst, com.github.luben:zstd-jni",
        "write x.json.zst, com.github.luben:zstd-jni",
        "read x.json.xz, org.tukaani:xz",
        "write x.json.xz, org.tukaani:xz",
        "read x.xml, com.fasterxml.woodstox:woodstox-core",
        "read x.avro, org.apache.avro:avro",
        "read x.bson, org.mongodb:bson",
        "read x.parquet, org.apache.parquet:parquet-column",
        "write x.parquet, org.apache.parquet:parquet-column",
        "write x.parquet, org.xerial.snappy:snappy-java",
        "read x.sqlite, org.xerial:sqlite-jdbc",
        "sqlite x.sqlite, org.xerial:sqlite-jdbc",
        "load postgresql://database.invalid/shop, org.postgresql:postgresql",
        "column [x for x in v], org.graalvm.polyglot:polyglot",
        "column [x for x in v], org.graalvm.polyglot:python"
    })
    void namesTheMissingDependencyWithItsVersion(String task, String artifact) throws Exception {
        assertThat(attempt(task)).containsPattern("add the dependenc.*" + Pattern.quote(artifact) + ":\\d+\\.\\d+");
        assertThat(Files.readString(Path.of("docs/install.md"))).contains("`" + artifact + "`");
        assertThat(folder.toFile().list()).hasSize(task.startsWith("read") ? 2 : 1);
    }

    @Test
    void findsEachWhenItIsThere() {
        assertThat(OptionalLibrary.missing("Everything", OptionalLibrary.values()))
                .isNull();
    }
}
