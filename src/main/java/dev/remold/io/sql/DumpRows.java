package dev.remold.io.sql;

import dev.remold.io.Limits;
import dev.remold.io.Names;
import dev.remold.io.sql.DumpTables.Table;
import dev.remold.io.sql.Syntax.Dialect;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the rows of the wanted tables in a dump, without decoding them. Not thread-safe. */
final class DumpRows {
    /** How many more rows are passed in order to name the other tables, once there is a second. */
    private static final int SURVEYED_ROWS = 500_000;

    private static final Set<String> MODIFIERS =
            Set.of("low_priority", "high_priority", "delayed", "ignore", "or", "replace", "into");

    /** What the rows of a statement have in common. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Layout(Table table, String[] names, ColumnKind[] kinds, Syntax syntax, boolean isCopy) {}

    private enum Within {
        NOTHING,
        INSERT,
        COPY
    }

    /** After {@link #next}, the row is from its mark to its position. */
    final Tokens tokens;

    private final String name;
    private final SqlDumpSettings settings;
    private final DumpTables tables;
    private final Statements statements;
    private final Set<String> notFollowed = new LinkedHashSet<>();
    private Within within = Within.NOTHING;
    private boolean afterRow;

    /** Null while rows are passed over. */
    private @Nullable Layout layout;

    // Many dumps have a statement for each row, so the last layout is used again.
    private @Nullable Layout lastLayout;
    private @Nullable List<String> lastListed;
    private @Nullable Map<String, ColumnKind> lastDefinition;

    DumpRows(InputStream in, String name, SqlDumpSettings settings, Limits limits) {
        this.name = name;
        this.settings = settings;
        Escapes assumed = settings.labelled() ? Escapes.MYSQL : Escapes.UNKNOWN;
        tokens = new Tokens(in, name, Syntax.UNKNOWN.with(assumed), limits);
        tables = new DumpTables(settings);
        statements = new Statements(tokens, tables, this::cannotFollow);
        if (tokens.isAhead("PGDMP")) {
            throw tokens.refusal(
                    "this is an archive of pg_dump, not SQL",
                    "read what pg_restore -f - prints for it, with -i - --from sql");
        }
        if (tokens.peek(0) >= 0xFE || tokens.peek(0) == 0 || tokens.peek(1) == 0) {
            throw tokens.refusal(
                    "the dump is UTF-16 text, or no text at all", "convert it with iconv -f UTF-16 -t UTF-8");
        }
    }

    /** Goes to the next wanted row, and gives its layout; null at the end. */
    @Nullable
    Layout next() {
        while (nextOfAnyTable()) {
            if (tables.areMixed()) {
                throw mixed();
            }
            if (layout != null) {
                return layout;
            }
        }
        if (!settings.labelled() && !tables.missing().isEmpty()) {
            throw refusal(tables.missing().get(0), "check the file, and the name given to --from-table");
        }
        return null;
    }

    private DataException mixed() {
        boolean more = true;
        try {
            for (int rows = 0; more && rows < SURVEYED_ROWS; rows++) {
                more = nextOfAnyTable();
            }
        } catch (DataException later) {
            // The first fault is the one to tell.
        }
        return refusal(
                "has rows of several tables: " + tables.readNames() + (more ? ", and perhaps others" : ""),
                "pick one of these with --from-table NAME");
    }

    private DataException refusal(String problem, String help) {
        return DataException.fatal(Diagnostic.of(name + " " + problem).withHelp(help));
    }

    private boolean nextOfAnyTable() {
        tokens.mark = -1;
        while (!(within == Within.INSERT ? nextTuple() : within == Within.COPY && nextLine())) {
            within = Within.NOTHING;
            afterRow = false;
            if (tokens.next() == Tokens.Type.END) {
                return false;
            } else if (tokens.is("insert") || tokens.is("replace")) {
                insert();
            } else if (tokens.accept("copy")) {
                copy();
            } else {
                statements.pass();
            }
        }
        return true;
    }

    private void insert() {
        for (boolean named = false; !named; ) {
            named = tokens.is("into");
            tokens.next();
            named |= tokens.type != Tokens.Type.WORD || !MODIFIERS.contains(tokens.lowerCase());
        }
        Table table = tables.get(tokens.path());
        List<String> listed = listedColumns();
        if (tokens.accept("overriding")) {
            tokens.next();
            tokens.next();
        }
        if (tokens.accept("default")) {
            // A row without values is like an empty line of COPY.
            begin(table, List.of(), true);
            within = Within.INSERT;
        } else if (tokens.is("values") || tokens.is("value")) {
            begin(table, listed, false);
            within = Within.INSERT;
        } else if (tokens.type == Tokens.Type.END) {
            throw tokens.endsInside("a statement");
        } else {
            if (tables.isWanted(table)) {
                cannotFollow("an INSERT without VALUES");
            }
            statements.skipRest();
        }
    }

    private @Nullable List<String> listedColumns() {
        if (!tokens.accept('(')) {
            return null;
        }
        List<String> listed = new ArrayList<>();
        while (!tokens.accept(')')) {
            listed.add(tokens.name());
            if (!tokens.accept(',') && !tokens.is(')')) {
                throw tokens.unexpected("a list of columns");
            }
        }
        return listed;
    }

    private boolean nextTuple() {
        tokens.next();
        if (afterRow && !tokens.accept(',')) {
            if (tokens.type == Tokens.Type.END && tokens.awaitsTrailer) {
                throw tokens.endsInside("a statement");
            }
            if (!tokens.endsStatement() && !tokens.is("on") && !tokens.is("as") && !tokens.is("returning")) {
                throw tokens.unexpected("a comma or a semicolon after the row");
            }
            statements.skipRest();
            return false;
        }
        if (!afterRow && tokens.type == Tokens.Type.DELIMITER && (layout == null || layout.isCopy)) {
            tokens.at = tokens.start;
            tokens.mark = tokens.start;
            afterRow = true;
            return true;
        }
        if (!tokens.is('(')) {
            throw tokens.unexpected("a row in brackets");
        }
        tokens.mark = tokens.start;
        for (int depth = 1; depth > 0; depth += tokens.nesting()) {
            tokens.next();
            if (tokens.endsStatement()) {
                throw tokens.unexpected("the row's closing bracket");
            }
        }
        afterRow = true;
        return true;
    }

    private void copy() {
        if (tokens.is('(')) {
            statements.skipRest();
            return;
        }
        tokens.syntax = tokens.syntax.recognising(Dialect.POSTGRES);
        Table table = tables.get(tokens.path());
        List<String> listed = listedColumns();
        boolean reads = tokens.accept("from");
        boolean isHere = reads && tokens.accept("stdin");
        boolean isPlain = isHere && tokens.endsStatement();
        if (reads && !isPlain && tables.isWanted(table)) {
            cannotFollow(isHere ? "a COPY with options" : "a COPY from another file");
        }
        statements.skipRest();
        if (isHere) {
            tokens.restOfLine();
            tokens.skipLineEnd();
            within = Within.COPY;
            layout = null;
            // pg_dump writes a block for an empty table too.
            if (isPlain && !tokens.isAhead("\\.")) {
                begin(
                        table,
                        listed == null && table.columns == null && tokens.peek(0) == '\n' ? List.of() : listed,
                        true);
            }
        }
    }

    private boolean nextLine() {
        if (afterRow) {
            tokens.skipLineEnd();
        }
        afterRow = true;
        boolean isWhole = tokens.restOfLine();
        if (isEndOfCopy()) {
            return false;
        }
        if (!isWhole) {
            throw tokens.endsInside("the rows of a COPY");
        }
        tokens.mark = tokens.start;
        return true;
    }

    private boolean isEndOfCopy() {
        return tokens.at - tokens.start >= 2
                && tokens.bytes[tokens.start] == '\\'
                && tokens.written().strip().equals("\\.");
    }

    private void begin(Table table, @Nullable List<String> listed, boolean isCopy) {
        if (!tables.offerRows(table) || tables.areMixed()) {
            layout = null;
            return;
        }
        if (listed == null && table.isAltered) {
            cannotFollow("an ALTER TABLE that changes the columns of " + table);
        }
        Layout last = lastLayout;
        boolean isSame = last != null
                && last.table == table
                && last.isCopy == isCopy
                && last.syntax.equals(tokens.syntax)
                && lastDefinition == table.columns
                && Objects.equals(listed, lastListed);
        layout = isSame ? last : layoutOf(table, listed, isCopy);
        lastLayout = layout;
        lastListed = listed;
        lastDefinition = table.columns;
    }

    private Layout layoutOf(Table table, @Nullable List<String> listed, boolean isCopy) {
        Map<String, ColumnKind> defined = table.columns == null ? Map.of() : table.columns;
        if (listed == null && table.columns == null) {
            throw tokens.refusal(
                    "nothing names the columns of " + table,
                    "dump with its CREATE TABLE, or with mysqldump --complete-insert or pg_dump --column-inserts");
        }
        String[] names = (listed == null ? defined.keySet() : listed).toArray(new String[0]);
        ColumnKind[] kinds = new ColumnKind[names.length];
        for (int i = 0; i < names.length; i++) {
            if (!defined.containsKey(names[i])) {
                names[i] = defined.keySet().stream()
                        .filter(names[i]::equalsIgnoreCase)
                        .findFirst()
                        .orElse(names[i]);
            }
            kinds[i] = defined.getOrDefault(names[i], ColumnKind.UNKNOWN);
        }
        if (new HashSet<>(List.of(names)).size() < names.length) {
            throw tokens.refusal("the statement names a column of " + table + " twice", "repair the statement");
        }
        return new Layout(table, names, kinds, tokens.syntax, isCopy);
    }

    private void cannotFollow(String statement) {
        if (!settings.labelled()) {
            throw tokens.refusal(
                    "the dump has " + statement + ", which Remold cannot carry out",
                    "restore the dump, and dump the database again; or remove the statement");
        }
        notFollowed.add(statement);
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>(tables.missing());
        if (!notFollowed.isEmpty()) {
            warnings.add("has statements that were not carried out: " + Names.some(notFollowed, 10));
        }
        if (tokens.awaitsTrailer) {
            warnings.add("lacks the comment that ends a complete dump, so it may be cut short");
        }
        return warnings.stream().map(warning -> name + " " + warning).toList();
    }
}
