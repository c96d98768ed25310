package dev.remold;

import dev.remold.io.Compression;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How records are laid out in a file. Except for one JSON, YAML or XML document, the rules see them as one array. */
public enum Format {
    /** One JSON document. */
    JSON("json"),
    /** JSON Lines. */
    JSONL("jsonl", "ndjson"),
    CSV("csv"),
    TSV("tsv", "tab"),
    PARQUET("parquet"),
    /** What {@code mongodump} writes, read as the Extended JSON of {@code mongoexport}. Not written. */
    BSON("bson"),
    /** Not written. */
    YAML("yaml", "yml"),
    /** One document, or the elements that a {@link Selection} names. Not written. */
    XML("xml"),
    /** A container file. Not written. */
    AVRO("avro"),
    /** One table, or what a {@link Selection} picks. Written only by a {@link Database}. */
    SQLITE("sqlite", "sqlite3", "db"),
    /** The rows of one table in a dump of MySQL, PostgreSQL or SQLite. Not written. */
    SQL("sql"),
    /** The text form of PostgreSQL's {@code COPY}. Not read. */
    PG_COPY("pg-copy", "pgcopy");

    /** Endings that promise content which Remold neither reads nor writes. */
    private static final String FOREIGN = " xlsx xlsm xlsb xls ods numbers html htm toml ini orc arrow feather"
            + " msgpack cbor pkl pickle h5 dbf duckdb mdb accdb pdf doc docx"
            + " zip tar tgz 7z rar lz4 lzma br snappy ";

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> endings;

    Format(String... endings) {
        this.endings = List.of(endings);
    }

    /** The name on the command line, which is also the usual file ending. */
    @Override
    public String toString() {
        return endings.get(0);
    }

    boolean isJson() {
        return this == JSON || this == JSONL;
    }

    boolean isWritten() {
        return this != BSON && this != YAML && this != XML && this != AVRO && !hasTables();
    }

    boolean hasTables() {
        return this == SQLITE || this == SQL;
    }

    /** Whether a directory's file counts as one collection, by its name. A database and a hidden file do not. */
    static boolean isCollection(Path file) {
        Format format = named(file);
        return format != null
                && !format.hasTables()
                && !String.valueOf(file.getFileName()).startsWith(".");
    }

    /** The format that the name says, before any compression ending, or null. */
    static @Nullable Format named(Path file) {
        String ending = ending(file);
        for (Format each : values()) {
            if (each.endings.contains(ending)) {
                return each;
            }
        }
        return null;
    }

    /** Whether the name says a format that is none of these. */
    static boolean isForeign(Path file) {
        return FOREIGN.contains(" " + ending(file) + " ");
    }

    /** In lower case and without its dot; empty when there is none. */
    static String ending(Path file) {
        String name = Compression.plainName(String.valueOf(file.getFileName()));
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
