package dev.remold.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.spi.DataException;
import java.util.Set;

/** A database's rules for names. Every name is quoted, so it stays a name whatever it holds. */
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
}
