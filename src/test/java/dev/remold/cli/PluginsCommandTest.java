package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Batching;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Transform;
import dev.remold.spi.TransformType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginsCommandTest {
    @TempDir
    Path folder;

    private Path plugins;
    private Path rules;

    public static final class Required implements TransformType {
        @Override
        public String name() {
            return "required";
        }

        @Override
        public String description() {
            return "Fails without a column.";
        }

        @Override
        public String schema() {
            return "{\"properties\": {\"column\": {\"type\": \"string\", \"default\": \"id\"}}}";
        }

        @Override
        public Map<String, String> aliases() {
            return Map.of("field", "column");
        }

        @Override
        public Batching batching() {
            return Batching.EACH_ROW;
        }

        @Override
        public Transform create(JsonNode config, JsonNode root) {
            return (batch, markers) -> {
                markers.clear("data");
                batch.missing(List.of(config.get("column").asText()))
                        .forEach(name -> markers.error("data", "no " + name));
                return batch;
            };
        }
    }

    public static final class Constant implements ConverterType {
        @Override
        public String name() {
            return "constant";
        }

        @Override
        public String description() {
            return "Gives one value.";
        }

        @Override
        public String optionsSchema() {
            return "{\"properties\": {\"value\": {\"default\": 42}}}";
        }

        @Override
        public Converter create(JsonNode args, JsonNode options) {
            return value -> options.get("value");
        }
    }

    private static void jar(Path file, Class<?> service, String provider) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            jar.putNextEntry(new JarEntry("META-INF/services/" + service.getName()));
            jar.write(provider.getBytes(UTF_8));
        }
    }

    @BeforeEach
    void install() throws IOException {
        plugins = Files.createDirectory(folder.resolve("my plugins"));
        jar(plugins.resolve("a.jar"), TransformType.class, Required.class.getName());
        jar(plugins.resolve("b.jar"), ConverterType.class, Constant.class.getName());
        rules = Files.writeString(folder.resolve("rules.yaml"), """
                meta: {type: tikray-collection}
                pre: {rules: [{transform_type: required, transform_name: ids, field: id}]}
                bucket: {values: {rules: [{pointer: /a, transformer: constant}]}}
                """);
    }

    @Test
    void listsAndChecksWhatIsLoaded() {
        assertThat(Command.run("list", "--plugins", plugins).out())
                .contains("\njq\n", "\nbuiltins.int\n", "\nconstant\n", "column (string, default \"id\")");
        assertThat(Command.run("list", "flatten").out()).contains("separator").doesNotContain("jq");
        assertThat(Command.run("list", "flaten").err()).contains("did you mean \"flatten\"");
        assertThat(Command.run("check", rules).err()).contains("unknown transform type", "--plugins");
        assertThat(Command.run("check", rules, "--plugins", plugins))
                .returns(0, Command::status)
                .extracting(Command::err)
                .asString()
                .contains("warning: \"field\" is read as \"column\"", "line 2");
    }

    @Test
    void refusesWhatIsNoPlugIn() throws IOException {
        assertThat(Command.run("list", "--plugins", plugins, "--plugins", plugins.resolve("a.jar"))
                        .err())
                .contains("already a rule type named \"required\"");
        assertThat(Command.run("list", "--plugins", folder).err()).contains("holds no plug-in");
        assertThat(Command.run("list", "--plugins", folder.resolve("none")).err())
                .contains("no such file");
        jar(plugins.resolve("c.jar"), TransformType.class, "org.example.Absent");
        assertThat(Command.run("list", "--plugins", plugins).err())
                .contains("org.example.Absent")
                .doesNotContain("\tat ");
        Files.writeString(plugins.resolve("c.jar"), "half a download");
        assertThat(Command.run("list", "--plugins", plugins).err())
                .startsWith("error: cannot read")
                .contains("c.jar");
    }

    private Command run(String input) {
        return Command.pipe(input, "-t", rules, "-i", "-", "--plugins", plugins, "--state", folder.resolve("state"));
    }

    private Command status(Object... more) {
        return Command.run(Stream.concat(Stream.of("status", "--state", folder.resolve("state")), Stream.of(more))
                .toArray());
    }

    @Test
    void markersAreLoggedSummarisedAndKept() {
        String marker = "error marker data of ids on standard input: no id";
        assertThat(status().status()).isEqualTo(1);

        Command marked = run("[{\"a\":1}]");
        assertThat(marked.out()).contains("{\"a\":42}");
        assertThat(marked.err()).contains("\n" + marker, "\n  " + marker);
        assertThat(status().out()).contains(marker);
        assertThat(status("--clear", "other").out()).contains(marker);
        assertThat(status("--clear", "ids").out()).isEqualTo("No markers.\n");

        run("[{}]");
        run("[{\"id\":1}]");
        assertThat(status().out()).isEqualTo("No markers.\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"format\": 2}|has format 2", "{\"format\": 1, \"mark|is damaged", "[]|is damaged"})
    void aStateThatCannotBeReadIsLeftAsItIs(String content, String message) throws IOException {
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve("state")).resolve("markers.json"), content);

        assertThat(run("[{}]"))
                .returns("", Command::out)
                .extracting(Command::err)
                .asString()
                .contains(message);
        assertThat(status().err()).contains(message);
        assertThat(file).hasContent(content);
    }

    @Test
    void testUpdatesAndReportsSnapshots() throws IOException {
        Files.writeString(folder.resolve("input.csv"), "id,a\n1,2\n");
        assertThat(Command.run("test", folder, "--plugins", plugins, "--snapshot-update")
                        .out())
                .endsWith("1 created.\n");
        assertThat(Command.run("test", folder, "--plugins", plugins).status()).isZero();

        Files.writeString(folder.resolve("input.csv"), "id,a\n3,2\n");
        assertThat(Command.run("test", folder, "--plugins", plugins))
                .returns(1, Command::status)
                .extracting(Command::out)
                .asString()
                .contains("/0/id: expected \"1\", found \"3\"", "1 failed.", "--snapshot-update");
    }
}
