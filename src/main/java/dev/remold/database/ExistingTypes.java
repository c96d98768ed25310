package dev.remold.database;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.table.Shape;
import dev.remold.json.Numbers;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the columns that a database has can hold exactly. */
final class ExistingTypes {
    private ExistingTypes() {}

    /**
     * The type of a column of PostgreSQL.
     *
     * @param name as {@code pg_type} has it
     * @param size the length, or the precision of a decimal or a time; negative when there is none
     */
    static ColumnType ofPostgres(String name, int size, int scale) {
        ColumnType type = TypeNames.find(name.equals("bpchar") ? "TEXT" : name.toUpperCase(Locale.ROOT));
        if (name.equals("money") || name.equals("name") || name.equals("char")) {
            // The server rounds or cuts these by its own settings.
            return new ColumnType(Kind.TEXT, name, value -> false);
        }
        if (type == null) {
            return TypeNames.parsedByServer(name);
        }
        ColumnType sized = size < 0 ? null : TypeNames.sized(type, size, scale);
        return sized == null ? type : sized;
    }

    /** The type of a column of SQLite, by its rules for affinity. */
    static ColumnType ofSqlite(String declared) {
        String name = declared.toUpperCase(Locale.ROOT);
        ColumnType type =
                switch (name) {
                    case "", "ANY", "BLOB" -> ColumnType.of(Kind.ANY);
                    case "BOOLEAN", "BOOL", "DATE", "TIME" -> requireNonNull(TypeNames.find(name));
                    case "DATETIME", "TIMESTAMP", "TIMESTAMPTZ" -> ColumnType.of(Kind.INSTANT);
                    case "JSON_TEXT" -> ColumnType.of(Kind.JSON);
                    case "DECIMAL_TEXT" -> ColumnType.of(Kind.DECIMAL);
                    case "JSON", "JSONB" -> new ColumnType(Kind.JSON, name, n -> !n.isNumber() || survivesAffinity(n));
                    default -> byAffinity(name);
                };
        return type.named(declared);
    }

    private static ColumnType byAffinity(String name) {
        if (name.contains("INT")) {
            return ColumnType.of(Kind.INTEGER);
        }
        if (name.contains("CHAR") || name.contains("CLOB") || name.contains("TEXT")) {
            return ColumnType.of(Kind.TEXT);
        }
        if (Pattern.matches(".*(REAL|FLOA|DOUB|NUM|DEC).*", name)) {
            return ColumnType.of(Kind.DOUBLE);
        }
        // Any other name, such as UUID, has SQLite turn text that looks like a number into one.
        Pattern numeric = Pattern.compile("\\s*+[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?\\s*+");
        return new ColumnType(
                Kind.TEXT, name, text -> !numeric.matcher(text.textValue()).matches());
    }

    private static boolean survivesAffinity(JsonNode number) {
        return Numbers.isLong(number)
                || (Numbers.fitsDouble(number) && Numbers.decimal(number).precision() <= Shape.DOUBLE_DIGITS);
    }
}
