package dev.remold.io.sql;

import dev.remold.io.sql.Syntax.Dialect;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the columns of a CREATE TABLE. */
final class Definitions {
    /** The first tokens of an item that is no column. PostgreSQL and SQLite allow a column called key or index. */
    private static final Pattern CONSTRAINT =
            Pattern.compile("(primary|foreign|unique|constraint|check|exclude (using|\\()|period for) .*");

    private static final Pattern INDEX =
            Pattern.compile("(key|index|fulltext|spatial) ((key |index )?\\S+ )?\\( \\D.*");
    private static final int LOOKED_AT = 6;

    private Definitions() {}

    /** Starts after the table's name. Null when the statement does not list the columns. */
    static @Nullable Map<String, ColumnKind> columns(Tokens tokens, DumpTables tables) {
        if (!tokens.accept('(') || tokens.is("like")) {
            return null;
        }
        Map<String, ColumnKind> own = new LinkedHashMap<>();
        while (!tokens.accept(')')) {
            item(tokens, own);
            tokens.accept(',');
        }
        if (tokens.is("engine")) {
            tokens.syntax = tokens.syntax.recognising(Dialect.MYSQL);
        }
        Map<String, ColumnKind> all = new LinkedHashMap<>();
        for (boolean inherits = tokens.accept("inherits") && tokens.accept('(');
                inherits;
                inherits = tokens.accept(',')) {
            Map<String, ColumnKind> inherited = tables.get(tokens.path()).columns;
            if (inherited == null) {
                return null;
            }
            all.putAll(inherited);
        }
        all.putAll(own);
        return all;
    }

    private static void item(Tokens tokens, Map<String, ColumnKind> columns) {
        boolean isBare = tokens.type == Tokens.Type.WORD;
        String name = tokens.name();
        ColumnKind kind = tokens.type == Tokens.Type.WORD ? ColumnKind.of(tokens.lowerCase()) : ColumnKind.UNKNOWN;
        StringBuilder opening = new StringBuilder(name.toLowerCase(Locale.ROOT)).append(' ');
        boolean isGenerated = false;
        for (int depth = 0, seen = 0; depth > 0 || !(tokens.is(',') || tokens.is(')')); tokens.next(), seen++) {
            if (tokens.endsStatement()) {
                throw tokens.unexpected("a closing bracket");
            }
            if (depth == 0 && (tokens.is('[') || tokens.is("array"))) {
                kind = ColumnKind.UNKNOWN;
            } else if (tokens.is("auto_increment")) {
                tokens.syntax = tokens.syntax.recognising(Dialect.MYSQL);
            }
            isGenerated |= depth == 0 && tokens.is("as");
            if (seen < LOOKED_AT) {
                opening.append(tokens.type == Tokens.Type.QUOTED ? "quoted" : tokens.lowerCase())
                        .append(' ');
            }
            depth += tokens.nesting();
        }
        boolean isIndex = tokens.syntax.isMysql()
                ? opening.toString().matches("(key|index|fulltext|spatial) .*")
                : tokens.syntax.dialect() == Dialect.UNKNOWN
                        && INDEX.matcher(opening).matches();
        // SQLite neither dumps a generated column nor takes a value for it.
        boolean hasValues = !(isGenerated && tokens.syntax.isSqlite());
        if (hasValues && (!isBare || !(isIndex || CONSTRAINT.matcher(opening).matches()))) {
            columns.put(name, kind);
        }
    }
}
