package dev.remold.io.sql;

import dev.remold.io.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables that a dump has named so far, and which of them are read. */
final class DumpTables {
    private static final int MAX_NAMED = 50;

    static final class Table {
        /** Its name, after those of its database and schema where the dump has them. */
        final List<String> path;

        /** Null until a CREATE TABLE has listed them. */
        @Nullable
        Map<String, ColumnKind> columns;

        @Nullable
        Table partitionOf;

        boolean hasRows;

        /** Whether a later statement has renamed, dropped or moved some of the {@link #columns}. */
        boolean isAltered;

        /** What labelled records call it; empty until it has rows that are read. */
        String label = "";

        private Table(List<String> path) {
            this.path = path;
        }

        @Override
        public String toString() {
            return String.join(".", path);
        }
    }

    private final SqlDumpSettings settings;
    private final Map<List<String>, Table> known = new LinkedHashMap<>();
    private final Map<String, Table> definedByLowerCase = new HashMap<>();
    private final Set<String> labels = new HashSet<>();
    private final Set<Table> read = new LinkedHashSet<>();

    /** What {@code \connect} has chosen, or empty. */
    String database = "";

    /** What USE or the search path has chosen, or empty. */
    String schema = "";

    DumpTables(SqlDumpSettings settings) {
        this.settings = settings;
    }

    private List<String> qualified(List<String> name) {
        List<String> path = new ArrayList<>(name);
        if (path.size() == 1 && !schema.isEmpty()) {
            path.add(0, schema);
        }
        if (path.size() < 3 && !database.isEmpty()) {
            path.add(0, database);
        }
        return path;
    }

    Table define(List<String> name) {
        Table table = known.computeIfAbsent(qualified(name), Table::new);
        definedByLowerCase.putIfAbsent(table.toString().toLowerCase(Locale.ROOT), table);
        return table;
    }

    Table get(List<String> name) {
        Table table = find(name);
        return table != null ? table : known.computeIfAbsent(qualified(name), Table::new);
    }

    private @Nullable Table find(List<String> name) {
        List<String> path = qualified(name);
        Table table = known.get(path);
        return table != null
                ? table
                : definedByLowerCase.get(String.join(".", path).toLowerCase(Locale.ROOT));
    }

    /** Whether rows of this table have been read. */
    boolean wasRead(List<String> name) {
        Table table = find(name);
        return table != null && !table.label.isEmpty();
    }

    /** The table, or the one of which it is a partition, that the settings ask for; or null. */
    private @Nullable Table wanted(Table table) {
        Table whole = table;
        for (Table each = table; each != null; each = each.partitionOf) {
            for (String name : settings.tables()) {
                if (isCalled(each, name)) {
                    return each;
                }
            }
            whole = each;
        }
        boolean isInternal = table.path.get(table.path.size() - 1).startsWith("sqlite_");
        return settings.tables().isEmpty() && !isInternal ? whole : null;
    }

    private static boolean isCalled(Table table, String name) {
        return ("." + table).endsWith("." + name);
    }

    boolean isWanted(Table table) {
        return wanted(table) != null;
    }

    /** Notes that the table has rows, and tells whether to read them. */
    boolean offerRows(Table table) {
        if (!table.hasRows) {
            table.hasRows = true;
            Table wanted = wanted(table);
            if (wanted != null) {
                if (read.add(wanted)) {
                    String bare = wanted.path.get(wanted.path.size() - 1);
                    wanted.label = labels.add(bare) ? bare : wanted.toString();
                }
                table.label = wanted.label;
            }
        }
        return !table.label.isEmpty();
    }

    /** Whether rows that do not say their table would be of several. */
    boolean areMixed() {
        return !settings.labelled() && read.size() > 1;
    }

    String readNames() {
        return Names.some(read.stream().map(Table::toString).toList(), MAX_NAMED);
    }

    /** What is wrong with the names in the settings, once the whole dump has been seen. */
    List<String> missing() {
        if (known.isEmpty()) {
            return List.of("has no CREATE TABLE, INSERT or COPY statement");
        }
        return settings.tables().stream()
                .filter(name -> known.values().stream().noneMatch(table -> isCalled(table, name)))
                .map(name -> "has no table " + name + ", only "
                        + Names.some(
                                known.values().stream().map(Table::toString).toList(), MAX_NAMED))
                .toList();
    }
}
