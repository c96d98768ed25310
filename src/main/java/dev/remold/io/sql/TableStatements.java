package dev.remold.io.sql;

import dev.remold.io.sql.DumpTables.Table;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Follows the statements that define and change tables, as far as they bear on the rows that are read. */
final class TableStatements {
    private static final Pattern CHANGES_COLUMNS = Pattern.compile(
            "(?:^|, )(?:change |rename (?!(?:to|as|index|key|constraint) )"
                    + "|drop (?!(?:constraint|index|key|primary|foreign|check) )|modify [^,]* (?:first|after) |alter [^,]* using )");
    private static final Set<String> BEFORE_CHANGED_TABLE =
            Set.of("from", "into", "table", "only", "ignore", "low_priority", "or", "replace", "if", "exists");

    private final Tokens tokens;
    private final DumpTables tables;
    private final Consumer<String> notFollowed;

    TableStatements(Tokens tokens, DumpTables tables, Consumer<String> notFollowed) {
        this.tokens = tokens;
        this.tables = tables;
        this.notFollowed = notFollowed;
    }

    /** After CREATE TABLE. */
    void create() {
        boolean onlyIfNew = tokens.accept("if") && tokens.accept("not") && tokens.accept("exists");
        Table table = tables.define(tokens.path());
        if (onlyIfNew && table.columns != null) {
            return;
        }
        if (!onlyIfNew && !table.label.isEmpty()) {
            notFollowed.accept("a second CREATE TABLE " + table);
        }
        define(table);
    }

    private void define(Table table) {
        table.isAltered = false;
        if (tokens.accept("partition") && tokens.accept("of")) {
            Table whole = tables.get(tokens.path());
            table.columns = whole.columns;
            attach(table, whole);
            return;
        }
        table.columns = Definitions.columns(tokens, tables);
        while (!tokens.endsStatementOrIsInsert() && !tokens.is("select")) {
            tokens.next();
        }
        if (tokens.is("select") && tables.isWanted(table)) {
            notFollowed.accept("a CREATE TABLE with a SELECT");
        }
    }

    /** After ALTER. */
    void alter() {
        if (!tokens.accept("table")) {
            return;
        }
        while (tokens.is("if") || tokens.is("exists") || tokens.is("only")) {
            tokens.next();
        }
        List<String> name = tokens.path();
        if (tokens.accept("attach") && tokens.accept("partition")) {
            attach(tables.get(tokens.path()), tables.get(name));
        } else if (CHANGES_COLUMNS.matcher(keywords()).find()) {
            tables.get(name).isAltered = true;
            if (tables.wasRead(name)) {
                notFollowed.accept("an ALTER TABLE that changes the columns of " + tables.get(name));
            }
        }
    }

    private void attach(Table part, Table whole) {
        Table above = whole;
        while (above != null && above != part) {
            above = above.partitionOf;
        }
        if (above == null) {
            part.partitionOf = whole;
        }
        if (part.hasRows && part.label.isEmpty() && tables.isWanted(part)) {
            notFollowed.accept("a partition that is attached after its rows");
        }
    }

    /** The rest of the statement in lower case, less what is in quotes or brackets. */
    private String keywords() {
        StringBuilder text = new StringBuilder();
        for (int depth = 0;
                !tokens.endsStatementOrIsInsert() && text.length() < Statements.KEPT_CHARACTERS;
                tokens.next()) {
            if (depth == 0) {
                text.append(tokens.type == Tokens.Type.QUOTED ? "?" : tokens.lowerCase())
                        .append(' ');
            }
            depth += tokens.nesting();
        }
        return text.toString();
    }

    /** After a verb that changes or removes the rows of the tables that it names. */
    void change(String verb) {
        while (tokens.type == Tokens.Type.WORD && BEFORE_CHANGED_TABLE.contains(tokens.lowerCase())) {
            tokens.next();
        }
        do {
            if (tables.wasRead(tokens.path())) {
                notFollowed.accept(verb.toUpperCase(Locale.ROOT));
            }
        } while (tokens.accept(','));
    }
}
