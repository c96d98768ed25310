package dev.remold.io.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.sql.Syntax.Dialect;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Goes through the statements that bring no rows, for what they say about those that do. Nothing is run. */
final class Statements {
    private static final Set<String> ROUTINES = Set.of("function", "procedure", "trigger", "rule", "event");
    private static final Set<String> OTHER_OBJECTS =
            Set.of("table", "view", "index", "schema", "database", "sequence", "type", "domain", "as", "on");
    private static final Set<String> HARMLESS = Set.of(
            "analyze",
            "begin",
            "change",
            "comment",
            "commit",
            "end",
            "flush",
            "grant",
            "import",
            "lock",
            "optimize",
            "refresh",
            "reset",
            "revoke",
            "security",
            "select",
            "show",
            "start",
            "stop",
            "unlock",
            "vacuum");
    private static final Pattern ENCODING = Pattern.compile("(?:names|client_encoding (?:=|to)) (\\w+)");
    private static final Pattern CONFORMING = Pattern.compile("standard_conforming_strings (?:=|to) (\\w+)");
    private static final Pattern SQL_MODE = Pattern.compile("\\bsql_mode = ((?:\\S*, )*\\S*)");

    /** How much of a statement is searched for its meaning. */
    static final int KEPT_CHARACTERS = 2000;

    private final Tokens tokens;
    private final DumpTables tables;
    private final TableStatements tableStatements;
    private final Consumer<String> notFollowed;

    /** @param notFollowed is told of each statement that would change the rows that are read */
    Statements(Tokens tokens, DumpTables tables, Consumer<String> notFollowed) {
        this.tokens = tokens;
        this.tables = tables;
        this.tableStatements = new TableStatements(tokens, tables, notFollowed);
        this.notFollowed = notFollowed;
    }

    /** Goes from a statement's first token to its delimiter. */
    void pass() {
        if (tokens.is('\\') || tokens.is("delimiter") || tokens.is("source")) {
            clientCommand();
            return;
        }
        if (tokens.endsStatement()) {
            return;
        }
        String written = tokens.shown();
        String verb = tokens.lowerCase();
        tokens.next();
        switch (verb) {
            case "create" -> create();
            case "alter" -> tableStatements.alter();
            case "set" -> set();
            case "use" -> tables.schema = tokens.name();
            case "pragma" -> tokens.syntax = tokens.syntax.recognising(Dialect.SQLITE);
            case "update", "delete", "truncate", "merge" -> tableStatements.change(verb);
            case "drop" -> {
                if (tokens.is("table")) {
                    tableStatements.change(verb);
                }
            }
            case "load" -> {
                if (tokens.is("data") || tokens.is("xml")) {
                    notFollowed.accept("LOAD DATA");
                }
            }
            default -> {
                if (!HARMLESS.contains(verb)) {
                    notFollowed.accept("a statement that starts with " + written);
                }
            }
        }
        skipRest();
    }

    /** A line for the mysql or psql program, which no delimiter ends. */
    private void clientCommand() {
        String first = tokens.lowerCase();
        tokens.restOfLine();
        String[] words = new String(tokens.bytes, tokens.start, tokens.at - tokens.start, UTF_8)
                .strip()
                .split("\\s+", -1);
        switch (first.equals("\\") ? first + words[0] : first) {
            case "delimiter" -> {
                tokens.syntax = tokens.syntax.recognising(Dialect.MYSQL);
                tokens.delimiter = words[0].isEmpty() ? ";" : words[0];
            }
            case "\\c", "\\connect" ->
                tables.database = String.join(" ", words).replaceAll("^\\S+ (-\\S+ )?(\"dbname=')?|['\"]", "");
            case "source", "\\i", "\\ir", "\\include", "\\copy" ->
                notFollowed.accept("a command that reads another file");
            default -> {}
        }
    }

    private void create() {
        while (!tokens.endsStatement() && !tokens.is('(') && !OTHER_OBJECTS.contains(tokens.lowerCase())) {
            if (ROUTINES.contains(tokens.lowerCase())) {
                skipRoutine();
                return;
            }
            tokens.next();
        }
        if (tokens.accept("table")) {
            tableStatements.create();
        }
    }

    private void set() {
        if (tokens.accept("search_path")) {
            tokens.next();
            tables.schema = tokens.name();
            return;
        }
        StringBuilder text = new StringBuilder();
        for (; !tokens.endsStatementOrIsInsert() && text.length() < KEPT_CHARACTERS; tokens.next()) {
            text.append(tokens.lowerCase().replaceAll("['\"]", "")).append(' ');
        }
        Matcher found = CONFORMING.matcher(text);
        if (found.lookingAt()) {
            tokens.syntax = tokens.syntax
                    .recognising(Dialect.POSTGRES)
                    .with(found.group(1).equals("off") ? Escapes.POSTGRES : Escapes.NONE);
        } else if (found.usePattern(SQL_MODE).find(0)) {
            tokens.syntax = tokens.syntax
                    .recognising(Dialect.MYSQL)
                    .with(found.group(1).contains("no_backslash_escapes") ? Escapes.NONE : Escapes.MYSQL);
        } else if (found.usePattern(ENCODING).lookingAt()) {
            boolean isPostgres = text.charAt(0) == 'c';
            tokens.syntax = (isPostgres ? tokens.syntax.recognising(Dialect.POSTGRES) : tokens.syntax)
                    .withEncoding(found.group(1));
        }
    }

    /** Goes to the delimiter. Rows that a missing one would hide are an error. */
    void skipRest() {
        for (boolean afterInsert = false; !tokens.endsStatement(); tokens.next()) {
            if (afterInsert && (tokens.is("into") || tokens.is("ignore") || tokens.is('['))) {
                throw tokens.refusal(
                        "an INSERT stands in the middle of another statement",
                        "end the statement before it with a semicolon");
            }
            afterInsert = tokens.is("insert");
        }
    }

    /** A body has statements of its own, between brackets or BEGIN and END, unless DELIMITER sets it apart. */
    private void skipRoutine() {
        boolean counts = tokens.delimiter.equals(";");
        int brackets = 0;
        int blocks = 0;
        for (boolean isField = false; !tokens.endsStatement() || brackets > 0 || blocks > 0; tokens.next()) {
            if (tokens.type == Tokens.Type.END) {
                throw tokens.endsInside("a routine or trigger");
            }
            if (counts) {
                brackets += tokens.nesting();
                if (brackets == 0 && !isField) {
                    blocks += tokens.is("begin") || tokens.is("case") ? 1 : tokens.is("end") ? -1 : 0;
                }
            }
            isField = tokens.is('.');
        }
    }
}
