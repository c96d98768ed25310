package dev.remold;

import dev.remold.io.Document;
import dev.remold.io.InputFile;
import dev.remold.io.IoFailures;
import dev.remold.io.JsonInput;
import dev.remold.io.RejectRecords;
import dev.remold.io.avro.AvroRecords;
import dev.remold.io.avro.AvroSettings;
import dev.remold.io.bson.BsonRecords;
import dev.remold.io.csv.CsvLayout;
import dev.remold.io.csv.CsvRecords;
import dev.remold.io.parquet.Parquet;
import dev.remold.io.parquet.ParquetRecords;
import dev.remold.io.sql.SqlDumpRecords;
import dev.remold.io.sql.SqlDumpSettings;
import dev.remold.io.sql.SqliteRecords;
import dev.remold.io.sql.SqliteSettings;
import dev.remold.io.xml.XmlDocument;
import dev.remold.io.xml.XmlRecords;
import dev.remold.io.xml.XmlSettings;
import dev.remold.io.yaml.YamlRecords;
import dev.remold.run.Failures;
import dev.remold.run.Plan;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Place;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open source, read up to its first record. */
final class Input implements AutoCloseable {
    final String name;
    final Document document;
    private final Closeable in;

    private Input(String name, Closeable in, Document document) {
        this.name = name;
        this.in = in;
        this.document = document;
    }

    /** In a project, {@code blankIsEmpty} makes a file without content a collection without records. */
    static Input open(Source source, Plan plan, RunOptions given, boolean blankIsEmpty) {
        RunOptions options = given.limits(plan.limits(given.limits));
        source.checkNotReplacedByAccounts(options);
        Format format = format(source, options);
        if (!blankIsEmpty) {
            options.selection.checkSuits(format, source.name);
        }
        if (format == Format.SQLITE) {
            return openSqlite(source, options);
        }
        if (format == Format.PARQUET) {
            return openParquet(source, options);
        }
        PushbackInputStream in = new PushbackInputStream(source.open(options.progress), RejectRecords.LOOKAHEAD);
        try {
            if (options.from == null && (format == null || format.isJson()) && RejectRecords.isAhead(in, source.name)) {
                return new Input(
                        source.name,
                        in,
                        RejectRecords.open(in, source.name, plan.address(), plan.steps(), options.limits));
            }
            Document document = format == null || format.isJson()
                    ? JsonInput.open(in, source.name, layout(format, blankIsEmpty), plan.leadingPath(), options.limits)
                    : read(format, in, source.name, plan.leadingPath(), options);
            if (format == null) {
                checkUnambiguous(plan, document, source);
            }
            return new Input(source.name, in, document);
        } catch (RuntimeException e) {
            close(in, source.name);
            throw e;
        } catch (OutOfMemoryError e) {
            close(in, source.name);
            throw Failures.outOfMemory(e, source.name);
        }
    }

    /** Parquet is read from its end, so a stream or a compressed file is copied first. */
    private static Input openParquet(Source source, RunOptions options) {
        Parquet.requireLibraries();
        try (InputStream in = source.open(options.progress)) {
            ParquetRecords records = source.file != null && InputFile.isPlain(source.file)
                    ? ParquetRecords.open(FileChannel.open(source.file), source.name, options.progress, options.limits)
                    : ParquetRecords.open(InputFile.copy(in, options.limits), source.name, bytes -> {}, options.limits);
            return new Input(source.name, records, new Document.Records(records, 0, true));
        } catch (IOException e) {
            throw IoFailures.reading(source.name, e);
        }
    }

    private static Input openSqlite(Source source, RunOptions options) {
        SqliteSettings settings = new SqliteSettings(options.selection.query, options.selection.table, false);
        SqliteRecords records = source.file != null
                ? SqliteRecords.open(source.file, source.name, settings, options.limits)
                : SqliteRecords.open(source.open(options.progress), source.name, settings, options.limits);
        return new Input(source.name, records, new Document.Records(records, 0, true));
    }

    /** Null when the content must tell JSON from JSON Lines. */
    static @Nullable Format format(Source source, RunOptions options) {
        if (options.from != null) {
            return options.from;
        }
        Format named = source.file == null ? null : Format.named(source.file);
        if (source.file != null && Format.isForeign(source.file) && !Files.isDirectory(source.file)) {
            throw notRead(source.name, "." + Format.ending(source.file));
        }
        return named != null && named != Format.JSON ? named : options.jsonLines ? Format.JSONL : null;
    }

    private static InputOutputException notRead(String name, String format) {
        return new InputOutputException(
                "cannot read " + name + ": Remold does not read " + format + " files",
                "export it as JSON, JSON Lines, CSV, TSV, Parquet, Avro, BSON, YAML, XML or SQL; if it is one of these, name it with --from");
    }

    private static JsonInput.Layout layout(@Nullable Format format, boolean blankIsEmpty) {
        if (format != null) {
            return format == Format.JSON ? JsonInput.Layout.DOCUMENT : JsonInput.Layout.LINES;
        }
        return blankIsEmpty ? JsonInput.Layout.ANY : JsonInput.Layout.EITHER;
    }

    private static Document read(Format format, InputStream in, String name, List<String> path, RunOptions options) {
        TableOptions table = options.table;
        return switch (format) {
            case CSV, TSV -> {
                CsvLayout layout = new CsvLayout(
                        format == Format.CSV ? ',' : '\t',
                        table.separator,
                        table.skipLines,
                        table.skipLast,
                        table.header);
                yield new Document.Records(new CsvRecords(in, name, layout, options.limits), 0, true);
            }
            case BSON -> new Document.Records(new BsonRecords(in, name, options.limits), 0, true);
            case YAML -> YamlRecords.open(in, name, options.limits);
            case XML ->
                options.selection.element.isEmpty()
                        ? XmlDocument.open(in, name, path, options.limits)
                        : new Document.Records(
                                new XmlRecords(
                                        in, name, XmlSettings.element(options.selection.element), options.limits),
                                0,
                                true);
            case AVRO -> new Document.Records(new AvroRecords(in, name, AvroSettings.PLAIN, options.limits), 0, true);
            case SQL ->
                new Document.Records(
                        new SqlDumpRecords(in, name, SqlDumpSettings.rowsOf(options.selection.table), options.limits),
                        0,
                        true);
            default -> throw notRead(name, format.toString());
        };
    }

    /** mongoexport writes a collection of one record as a lone object, whose fields must not be taken for records. */
    private static void checkUnambiguous(Plan plan, Document document, Source source) {
        if (document instanceof Document.Value whole
                && whole.entered() == 0
                && whole.value().has("_id")
                && !plan.stages().isEmpty()
                && plan.stages().get(0).step().iterates()) {
            throw new DataException(Diagnostic.of(
                            "the input is one object with an _id: it may be a document, or an export of one record")
                    .withPlace(new Place(source.name, 0, 0, 0))
                    .withRule(plan.stages().get(0).label())
                    .withHelp("pass --jsonl to read it as one record, or --from json to go through its fields"));
        }
    }

    @Override
    public void close() {
        close(in, name);
    }

    private static void close(Closeable in, String name) {
        try {
            in.close();
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }
}
