package dev.remold.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** A database's rules for names, and its statements. Every name is quoted, so it stays a name whatever it holds. */
public enum Dialect {
    SQLITE("SQLite", "sqlite_", 2000),
    POSTGRESQL("PostgreSQL", "pg_", 1600);

    private static final int POSTGRES_NAME_BYTES = 63;
    private static final Set<String> POSTGRES_SYSTEM_COLUMNS =
            Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    final String product;
    final int maxColumns;
    private final String reservedPrefix;

    Dialect(String product, String reservedPrefix, int maxColumns) {
        this.product = product;
        this.reservedPrefix = reservedPrefix;
        this.maxColumns = maxColumns;
    }

    /** The name that a table gets. */
    String tableName(String wanted) {
        if (wanted.isEmpty() || fold(wanted).startsWith(reservedPrefix)) {
            throw new DataException(
                    product + " allows no table named " + quote(wanted),
                    "choose a name that is not empty and does not start with " + reservedPrefix + ", with --table");
        }
        return fit(wanted, 0);
    }

    /** The name that a field's column gets. It depends on no other field, so that a later load finds it again. */
    String columnName(String field) {
        boolean isTaken = field.isEmpty() || (this == POSTGRESQL && POSTGRES_SYSTEM_COLUMNS.contains(field));
        return isTaken ? field + "_" : fit(field, 0);
    }

    /** The start of the names of a child table's count column and, after the parent's name, of the table. */
    String stem(String field) {
        return fit(field, Table.COUNT.length());
    }

    String childName(String parent, String stem) {
        return fit(parent + "__" + stem, 0);
    }

    /** The name, cut if need be so that {@code spare} more bytes can follow. */
    private String fit(String name, int spare) {
        if (name.indexOf('\0') >= 0) {
            throw new DataException(
                    "the name " + quote(name.replace("\0", "\\u0000")) + " holds a NUL character, which SQL cannot",
                    "rename it");
        }
        byte[] bytes = name.getBytes(UTF_8);
        int end = POSTGRES_NAME_BYTES - spare;
        if (this == SQLITE || bytes.length <= end) {
            return name;
        }
        while ((bytes[end] & 0xC0) == 0x80) {
            end--;
        }
        return new String(bytes, 0, end, UTF_8);
    }

    /** Equal for names that the database takes for the same. SQLite ignores the case of ASCII letters only. */
    String fold(String name) {
        if (this == POSTGRESQL) {
            return name;
        }
        char[] letters = name.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = letters[i] < 0x80 ? Character.toLowerCase(letters[i]) : letters[i];
        }
        return new String(letters);
    }

    String typeName(ColumnType type) {
        return this == SQLITE ? type.kind().sqlite : type.name();
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The quoted table with its columns, as {@code INSERT} and {@code COPY} name them. */
    static String target(Table table) {
        StringJoiner names = new StringJoiner(", ", quote(table.name()) + " (", ")");
        table.columns().forEach(column -> names.add(quote(column.name())));
        return names.toString();
    }

    String create(Table table) {
        StringJoiner columns = new StringJoiner(",\n  ", "CREATE TABLE " + quote(table.name()) + " (\n  ", "\n)");
        for (Table.Column column : table.columns()) {
            String constraint = column.role() == Table.Role.DATA ? "" : " NOT NULL";
            if (this == SQLITE && column.role() == Table.Role.KEY) {
                constraint += " PRIMARY KEY";
            } else if (this == SQLITE && table.parent() != null && column.name().equals(Table.PARENT_ROW)) {
                constraint += references(table.parent());
            }
            columns.add(quote(column.name()) + " " + column.type() + constraint);
        }
        if (this == SQLITE && table.parent() != null) {
            columns.add(unique());
        }
        return columns.toString();
    }

    /** What follows the rows. PostgreSQL checks keys much faster all at once; SQLite cannot add them later. */
    List<String> constrain(Table table) {
        List<String> statements = new ArrayList<>();
        String add = "ALTER TABLE " + quote(table.name()) + " ADD ";
        if (this == POSTGRESQL && table.columns().get(0).role() == Table.Role.KEY) {
            statements.add(add + "PRIMARY KEY (" + quote(Table.ROW) + ")");
        }
        if (this == POSTGRESQL && table.parent() != null) {
            statements.add(add + unique());
            statements.add(add + "FOREIGN KEY (" + quote(Table.PARENT_ROW) + ")" + references(table.parent()));
        }
        return statements;
    }

    private static String unique() {
        return "UNIQUE (" + quote(Table.PARENT_ROW) + ", " + quote(Table.INDEX) + ")";
    }

    private static String references(String parent) {
        return " REFERENCES " + quote(parent) + " (" + quote(Table.ROW) + ")";
    }

    /** The statements that define the tables, as a script. */
    public String script(List<Table> tables) {
        StringJoiner script = new StringJoiner("\n");
        for (Table table : tables) {
            StringBuilder statements = new StringBuilder(create(table)).append(";\n");
            constrain(table).forEach(statement -> statements.append(statement).append(";\n"));
            script.add(statements);
        }
        return script.toString();
    }
}
