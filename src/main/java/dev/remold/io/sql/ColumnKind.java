package dev.remold.io.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.StoredValues;
import dev.remold.json.Json;
import dev.remold.json.NumberLiteral;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a column's declared type says about the text of its values. */
enum ColumnKind {
    NUMBER,
    BOOLEAN,
    JSON,
    BINARY,
    /** PostgreSQL's bytes, which are spelt as text with escapes of their own. */
    BYTEA,
    BITS,
    TEXT,
    UNKNOWN;

    private static final Pattern NUMERAL =
            Pattern.compile("(?:\\+|(-))?(?=\\.?\\d)0*+(\\d*+)(?:(\\.\\d++)|\\.)?([eE][-+]?\\d++)?");

    /** From the first word of the type, in lower case. */
    static ColumnKind of(String type) {
        return switch (type) {
            case "tinyint",
                    "smallint",
                    "mediumint",
                    "int",
                    "integer",
                    "bigint",
                    "int2",
                    "int4",
                    "int8",
                    "smallserial",
                    "serial",
                    "bigserial",
                    "numeric",
                    "decimal",
                    "real",
                    "double",
                    "float",
                    "float4",
                    "float8" -> NUMBER;
            case "bool", "boolean" -> BOOLEAN;
            case "json", "jsonb" -> JSON;
            case "bytea" -> BYTEA;
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> BINARY;
            case "bit" -> BITS;
            case "char", "character", "varchar", "tinytext", "text", "mediumtext", "longtext" -> TEXT;
            default -> UNKNOWN;
        };
    }

    /** The number that SQL spells in this way, with all its digits; or null. */
    static @Nullable JsonNode number(String text) {
        JsonNode plain = NumberLiteral.ofPlainText(TextNode.valueOf(text));
        if (plain != null) {
            return plain;
        }
        Matcher parts = NUMERAL.matcher(text);
        return parts.matches()
                ? NumberLiteral.of(parts.replaceFirst(parts.group(2).isEmpty() ? "$1\\0$3$4" : "$1$2$3$4"))
                : null;
    }

    /** The value of a string, or of a cell of COPY. */
    JsonNode ofString(byte[] bytes, int start, int end, Syntax syntax, int maxDepth) {
        if (this == BYTEA) {
            return StoredValues.base64(bytea(bytes, start, end));
        }
        if (this == BINARY || (this == BITS && syntax.isMysql())) {
            return ofBytes(Arrays.copyOfRange(bytes, start, end), syntax, maxDepth);
        }
        String text = syntax.decode(bytes, start, end);
        JsonNode typed =
                switch (this) {
                    case NUMBER -> number(text);
                    case BOOLEAN ->
                        text.equals("t") || text.equals("true")
                                ? BooleanNode.TRUE
                                : text.equals("f") || text.equals("false") ? BooleanNode.FALSE : null;
                    case JSON -> Json.parse(text.getBytes(UTF_8), maxDepth);
                    default -> null;
                };
        return typed != null ? typed : TextNode.valueOf(text);
    }

    /** The value of a literal that is marked as bytes. */
    JsonNode ofBytes(byte[] bytes, Syntax syntax, int maxDepth) {
        return switch (this) {
            case BITS, NUMBER -> Numbers.of(new BigInteger(1, bytes));
            case TEXT, JSON -> ofString(bytes, 0, bytes.length, syntax, maxDepth);
            default -> StoredValues.base64(bytes);
        };
    }

    private static byte[] bytea(byte[] bytes, int start, int end) {
        return end - start >= 2 && bytes[start] == '\\' && bytes[start + 1] == 'x'
                ? hex(new String(bytes, start + 2, end - start - 2, ISO_8859_1))
                : Escapes.COPY.undo(bytes, start, end, -1);
    }

    static byte[] hex(String digits) {
        try {
            return HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
        } catch (IllegalArgumentException e) {
            throw new DataException(
                    "expected hex digits, found " + Json.describe(TextNode.valueOf(digits)), "repair the value");
        }
    }
}
