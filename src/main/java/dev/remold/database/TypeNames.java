package dev.remold.database;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Numbers;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that a {@code schema} block can name. */
final class TypeNames {
    private static final Pattern SIZED = Pattern.compile("([^(]*?) ?(?:\\( ?(\\d{1,8}) ?(?:, ?(\\d{1,4}) ?)?\\))?");
    private static final int MICRO_DIGITS = 6;
    private static final Map<String, ColumnType> TYPES = new HashMap<>();

    static {
        add(ColumnType.of(Kind.BOOLEAN), "BOOLEAN", "BOOL");
        add(ColumnType.of(Kind.INTEGER), "INTEGER", "INT", "BIGINT", "LONG", "INT8");
        add(new ColumnType(Kind.INTEGER, "integer", JsonNode::canConvertToInt), "INT4");
        add(new ColumnType(Kind.INTEGER, "smallint", n -> n.longValue() == (short) n.longValue()), "SMALLINT", "INT2");
        add(ColumnType.of(Kind.DOUBLE), "DOUBLE", "DOUBLE PRECISION", "FLOAT", "REAL", "FLOAT8");
        add(new ColumnType(Kind.DOUBLE, "real", TypeNames::fitsFloat), "FLOAT4");
        add(ColumnType.of(Kind.DECIMAL), "DECIMAL", "NUMERIC", "NUMBER");
        add(ColumnType.of(Kind.TEXT), "TEXT", "STRING", "VARCHAR", "CHARACTER VARYING");
        add(ColumnType.of(Kind.JSON), "JSON", "JSONB", "OBJECT", "ARRAY");
        add(ColumnType.of(Kind.DATE), "DATE");
        add(ColumnType.of(Kind.TIME), "TIME");
        add(ColumnType.DATETIME, "DATETIME");
        add(ColumnType.of(Kind.TIMESTAMP), "TIMESTAMP", "TIMESTAMP WITHOUT TIME ZONE");
        add(ColumnType.of(Kind.INSTANT), "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE");
        add(parsedByServer("uuid"), "UUID");
    }

    private TypeNames() {}

    private static void add(ColumnType type, String... names) {
        for (String name : names) {
            TYPES.put(name, type);
        }
    }

    /** By its name in upper case. */
    static @Nullable ColumnType find(String name) {
        return TYPES.get(name);
    }

    /** The type that a {@code schema} rule names, or a {@link RuleException}. The name itself never reaches SQL. */
    static ColumnType declared(String pointer, String written) {
        String name = written.strip().replaceAll("\\s+", " ").toUpperCase(Locale.ROOT);
        Matcher parts = SIZED.matcher(name);
        ColumnType type = parts.matches() ? TYPES.get(parts.group(1)) : null;
        if (type != null && parts.group(2) != null) {
            boolean hasScale = parts.group(3) != null;
            type = hasScale && type.kind() != Kind.DECIMAL
                    ? null
                    : sized(type, Integer.parseInt(parts.group(2)), hasScale ? Integer.parseInt(parts.group(3)) : 0);
        }
        if (type == null) {
            throw new RuleException(Diagnostic.of(
                            "the schema gives " + pointer + " the unknown type \"" + written + "\"")
                    .withHelp("use BOOLEAN, INTEGER, DOUBLE, DECIMAL, DECIMAL(10,2), TEXT, VARCHAR(20), JSON, DATE,"
                            + " TIME, DATETIME, TIMESTAMP or TIMESTAMPTZ")
                    .suggesting(name, TYPES.keySet()));
        }
        return type;
    }

    static ColumnType parsedByServer(String name) {
        return ColumnType.of(Kind.TEXT).named(name);
    }

    /** The type with a length or precision, or null if it takes none. */
    static @Nullable ColumnType sized(ColumnType type, int size, int scale) {
        Kind kind = type.kind();
        return switch (kind) {
            case TEXT -> size == 0 ? null : new ColumnType(kind, "varchar(" + size + ")", text -> length(text) <= size);
            case DECIMAL ->
                size == 0
                        ? null
                        : new ColumnType(
                                kind,
                                "numeric(" + size + "," + scale + ")",
                                n -> ExactValues.hasDigits(Numbers.decimal(n), size - scale, scale));
            case TIME, TIMESTAMP, INSTANT -> {
                int unit = (int) Math.pow(10, MICRO_DIGITS - size);
                yield size > MICRO_DIGITS || type.equals(ColumnType.DATETIME)
                        ? null
                        : new ColumnType(
                                kind, kind.postgres + "(" + size + ")", n -> ExactValues.micros(n) % unit == 0);
            }
            default -> null;
        };
    }

    private static int length(JsonNode text) {
        return text.textValue().codePointCount(0, text.textValue().length());
    }

    private static boolean fitsFloat(JsonNode number) {
        float value = (float) number.doubleValue();
        return Float.isFinite(value)
                && new BigDecimal(NumberOutput.toString(value, true)).compareTo(Numbers.decimal(number)) == 0;
    }
}
