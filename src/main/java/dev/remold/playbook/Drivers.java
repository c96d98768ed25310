package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Document;
import dev.remold.io.InputFile;
import dev.remold.io.IoFailures;
import dev.remold.io.JsonInput;
import dev.remold.io.Limits;
import dev.remold.io.RecordSource;
import dev.remold.io.RejectRecords;
import dev.remold.io.avro.AvroRecords;
import dev.remold.io.avro.AvroSettings;
import dev.remold.io.csv.TextLayout;
import dev.remold.io.csv.TextRows;
import dev.remold.io.csv.TransposedRows;
import dev.remold.io.sql.SqlDumpRecords;
import dev.remold.io.sql.SqlDumpSettings;
import dev.remold.io.sql.SqliteRecords;
import dev.remold.io.sql.SqliteSettings;
import dev.remold.io.xml.XmlRecords;
import dev.remold.io.xml.XmlSettings;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.lang.template.Template;
import dev.remold.run.MemorySource;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Turns inputs into sources. Their options are checked at once; nothing is opened before it is read. */
final class Drivers {
    private final Path folder;
    private final Map<String, String> parameters;
    private final Limits limits;

    /**
     * An input, ready to be read.
     *
     * @param files finds what it reads
     * @param sources gives its sources for those files, which report the bytes that they read
     */
    record Driver(Supplier<List<Path>> files, BiFunction<List<Path>, LongConsumer, List<Supplier<Opened>>> sources) {}

    private interface FileReader {
        Opened open(Path file, LongConsumer progress);
    }

    Drivers(Path folder, Map<String, String> parameters, Limits limits) {
        this.folder = folder;
        this.parameters = parameters;
        this.limits = limits;
    }

    Driver of(Entry input) {
        if (input.kind().equals("embedded")) {
            return one(() -> inMemory(JsonArray.of(input.options()), input.label()));
        }
        if (input.kind().equals("plugin")) {
            Command command = command(input);
            return one(() -> {
                Program program = new Program(command, limits);
                program.end();
                return program.output();
            });
        }
        String path = input.parse(input.fileKey(), text -> Template.constant(text, parameters));
        if (!input.kind().equals("glob")) {
            FileReader reader = reader(input.kind(), input.options());
            return new Driver(
                    () -> List.<Path>of(input.<Path>parse(input.fileKey(), text -> existing(path))),
                    (files, progress) -> List.of(() -> reader.open(files.get(0), progress)));
        }
        FileReader reader = nestedReader(input);
        return new Driver(
                () -> input.parse(input.fileKey(), text -> Locations.matches(folder, path)),
                (files, progress) -> files.stream()
                        .<Supplier<Opened>>map(
                                file -> () -> reader.open(file, progress).adding(stored(input, file)))
                        .toList());
    }

    private static Driver one(Supplier<Opened> source) {
        return new Driver(List::of, (files, progress) -> List.of(source));
    }

    Command command(Entry plugin) {
        return plugin.parse(
                "commandLine",
                line -> new Command(
                        ShellWords.of(line).stream()
                                .map(word -> Template.constant(word, parameters))
                                .toList(),
                        folder));
    }

    private Path existing(String path) {
        Path file = Locations.file(folder, path);
        if (!Files.exists(file)) {
            throw new RuleException(Diagnostic.of("there is no file " + file)
                    .withHelp("a relative path starts at the playbook's folder, or for -p at the working directory"));
        }
        return file;
    }

    private FileReader nestedReader(Entry glob) {
        String nested = glob.nestedDrivers().get(0);
        try {
            return reader(nested, glob.options().path(nested));
        } catch (RuleException e) {
            throw e.under(nested);
        }
    }

    private static JsonObject stored(Entry glob, Path file) {
        JsonObject.Builder added = JsonObject.builder();
        if (!glob.text("storeFilename").isEmpty()) {
            added.put(glob.text("storeFilename"), TextNode.valueOf(String.valueOf(file.getFileName())));
        }
        if (!glob.text("storeFilepath").isEmpty()) {
            added.put(glob.text("storeFilepath"), TextNode.valueOf(file.toString()));
        }
        return added.build();
    }

    private FileReader reader(String word, JsonNode options) {
        return switch (Vocabulary.driver(word)) {
            case "json" ->
                streaming((in, name) ->
                        options.path("multiline").booleanValue() ? jsonDocument(in, name) : jsonFile(in, name));
            case "table" -> {
                TextLayout layout = TextLayout.ofTable(options);
                yield streaming((in, name) -> new TextRows(in, name, layout, limits));
            }
            case "transpose" -> {
                TextLayout layout = TextLayout.ofTransposed(options);
                yield (file, progress) -> {
                    try (InputStream in = InputFile.open(file, progress)) {
                        TransposedRows rows = new TransposedRows(in, file.toString(), layout, limits);
                        return new Opened(rows, rows);
                    } catch (IOException e) {
                        throw IoFailures.reading(file.toString(), e);
                    }
                };
            }
            case "xml" ->
                streaming((in, name) -> new XmlRecords(
                        in, name, XmlSettings.level(options.path("level").asInt()), limits));
            case "avro" -> streaming((in, name) -> new AvroRecords(in, name, AvroSettings.SIFTER, limits));
            case "sqldump" ->
                streaming((in, name) ->
                        new SqlDumpRecords(in, name, SqlDumpSettings.sifter(texts(options.path("tables"))), limits));
            default ->
                (file, progress) -> {
                    SqliteRecords rows = SqliteRecords.open(
                            file,
                            file.toString(),
                            SqliteSettings.sifter(options.path("query").asText()),
                            limits);
                    return new Opened(rows, rows);
                };
        };
    }

    private static FileReader streaming(BiFunction<InputStream, String, RecordSource> reader) {
        return (file, progress) -> Opened.reading(
                InputFile.open(file, progress), file.toString(), in -> reader.apply(in, file.toString()));
    }

    /** A rejects file gives the records that it holds. */
    private RecordSource jsonFile(InputStream stream, String name) {
        PushbackInputStream in = new PushbackInputStream(stream, RejectRecords.LOOKAHEAD);
        return RejectRecords.isAhead(in, name)
                ? ((Document.Records) RejectRecords.open(in, name, "", List.of(), limits)).source()
                : JsonInput.lines(in, name, limits);
    }

    private RecordSource jsonDocument(InputStream in, String name) {
        Document document = JsonInput.open(in, name, JsonInput.Layout.EITHER, List.of(), limits);
        return document instanceof Document.Value whole
                ? inMemory(JsonArray.wrap(whole.value()), name).source()
                : ((Document.Records) document).source();
    }

    private Opened inMemory(JsonArray records, String name) {
        return new Opened(new MemorySource(records, name, limits.batchRecords()), () -> {});
    }

    static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
