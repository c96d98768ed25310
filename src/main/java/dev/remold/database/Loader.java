package dev.remold.database;

import dev.remold.io.Limits;
import dev.remold.io.ResultSink;
import dev.remold.io.table.RecordSpool;
import dev.remold.spi.DataException;
import dev.remold.spi.InputOutputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes tables of collections, one after the other. Each collection is spooled while its columns are learnt, and only
 * then sent to the database. Without a session, the tables are only laid out.
 */
public final class Loader {
    /** What to do with a table that exists. */
    public enum Mode {
        FAIL,
        APPEND,
        REPLACE
    }

    /** A collection whose table and declared types have been checked. */
    public static final class Destination {
        private final String table;
        private final Map<String, ColumnType> declared;
        private final @Nullable ExistingTable existing;

        private Destination(String table, Map<String, ColumnType> declared, @Nullable ExistingTable existing) {
            this.table = table;
            this.declared = declared;
            this.existing = existing;
        }

        @Override
        public String toString() {
            return "the table " + Dialect.quote(table);
        }
    }

    private final Dialect dialect;
    private final @Nullable Session session;
    private final Mode mode;
    private final boolean childTables;
    private final Limits limits;
    private final Set<String> names = new HashSet<>();
    private final List<Table> tables = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    public Loader(Dialect dialect, @Nullable Session session, Mode mode, boolean childTables, Limits limits) {
        this.dialect = dialect;
        this.session = session;
        this.mode = mode;
        this.childTables = childTables;
        this.limits = limits;
    }

    public List<Table> tables() {
        return List.copyOf(tables);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /**
     * Checks all that can be known of a table before its input is read.
     *
     * @param schema the names of types, by pointer
     */
    public Destination prepare(String wanted, Map<String, String> schema) {
        Map<String, ColumnType> declared = new LinkedHashMap<>();
        schema.forEach((pointer, type) -> declared.put(pointer, TypeNames.declared(pointer, type)));
        String table = dialect.tableName(wanted);
        if (!table.equals(wanted)) {
            warnings.add("the name " + Dialect.quote(wanted) + " is too long, so the table is " + Dialect.quote(table));
        }
        claim(table);
        ExistingTable existing = session == null ? null : ExistingTable.find(session, dialect, table);
        if (existing != null && mode == Mode.FAIL) {
            throw exists(table, "pass --if-exists append or --if-exists replace, or name another with --table");
        }
        return new Destination(table, declared, existing);
    }

    private void claim(String table) {
        if (!names.add(dialect.fold(table))) {
            throw new DataException(
                    "two tables of this load would have the name " + Dialect.quote(table),
                    "rename one of the files or fields that they are named after, or choose a shorter --table");
        }
    }

    private InputOutputException exists(String table, String help) {
        return new InputOutputException("the table " + Dialect.quote(table) + " exists already", help);
    }

    /** Loads what {@code run} sends to the sink that it is given, and returns its result. */
    public <T> T load(Destination into, Function<ResultSink, T> run) {
        ExistingTable appended = mode == Mode.APPEND ? into.existing : null;
        Fields fields = new Fields(dialect, into.declared, appended, childTables);
        boolean nests = childTables || (appended != null && !appended.children().isEmpty());
        try (RecordSpool spool = new RecordSpool(nests ? 1 + 2 * Table.CHILD_LEVELS : 1, limits)) {
            T result = run.apply(new Staging(spool, fields, dialect));
            Layout layout = design(into, fields, spool);
            if (session != null) {
                if (into.existing != null && mode == Mode.REPLACE) {
                    into.existing.drop(session);
                }
                new Transfer(session, dialect, spool, appended != null, limits).send(layout);
            }
            return result;
        }
    }

    private Layout design(Destination into, Fields fields, RecordSpool spool) {
        Designer.Findings findings = new Designer.Findings(warnings, new HashSet<>());
        Layout layout = new Designer(dialect, findings, into.table, "", fields).design(spool.shape(), null, "");
        layout.tables().skip(1).forEach(child -> claim(child.name()));
        layout.tables().forEach(tables::add);
        for (String pointer : into.declared.keySet()) {
            if (!findings.pointers().contains(pointer)) {
                warnings.add("the schema's type for " + pointer + " is not used, because that is not a column of "
                        + into + "; flatten the records, or pass --child-tables for an array");
            }
        }
        return layout;
    }
}
