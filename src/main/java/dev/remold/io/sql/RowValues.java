package dev.remold.io.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Limits;
import dev.remold.io.StoredValues;
import dev.remold.io.sql.DumpRows.Layout;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Numbers;
import dev.remold.spi.DataException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Decodes rows that {@link DumpRows} has found. One for each worker. */
final class RowValues {
    private static final String[] LABELLED = {"table", "data"};

    private final boolean labelled;
    private final int maxDepth;
    private final Tokens tokens;
    private final Runnable onExpression;

    /** The values of the current row; null for one that the dump does not hold. */
    private final List<@Nullable JsonNode> values = new ArrayList<>();

    RowValues(SqlDumpSettings settings, Limits limits, Runnable onExpression) {
        this.labelled = settings.labelled();
        this.maxDepth = limits.maxDepth();
        this.tokens = new Tokens(InputStream.nullInputStream(), "", Syntax.UNKNOWN, limits);
        this.onExpression = onExpression;
    }

    JsonNode record(Layout layout, byte[] bytes, int start, int end) {
        values.clear();
        if (layout.isCopy()) {
            readLine(layout, bytes, start, end);
        } else {
            tokens.syntax = layout.syntax();
            tokens.reset(bytes, start + 1, end);
            readTuple(layout);
        }
        String[] names = layout.names();
        if (values.size() != names.length) {
            throw new DataException(
                    "the row has " + values.size() + " values for the " + names.length + " columns of "
                            + layout.table(),
                    "repair the row, or dump with mysqldump --complete-insert or pg_dump --column-inserts");
        }
        JsonObject row =
                values.contains(null) ? present(names) : JsonObject.wrap(names, values.toArray(new JsonNode[0]));
        return labelled ? JsonObject.wrap(LABELLED, new JsonNode[] {TextNode.valueOf(layout.table().label), row}) : row;
    }

    private JsonObject present(String[] names) {
        JsonObject.Builder row = JsonObject.builder();
        for (int i = 0; i < names.length; i++) {
            JsonNode value = values.get(i);
            if (value != null) {
                row.add(names[i], value);
            }
        }
        return row.build();
    }

    private ColumnKind nextKind(Layout layout) {
        return labelled || values.size() >= layout.kinds().length ? ColumnKind.UNKNOWN : layout.kinds()[values.size()];
    }

    private @Nullable JsonNode nullValue() {
        return labelled ? null : NullNode.instance;
    }

    private void readLine(Layout layout, byte[] bytes, int start, int end) {
        for (int from = start; from <= end && (start < end || layout.names().length > 0); ) {
            int to = from;
            boolean isEscaped = false;
            for (; to < end && bytes[to] != '\t'; to++) {
                if (bytes[to] == '\\') {
                    isEscaped = true;
                    to += to + 1 < end ? 1 : 0;
                }
            }
            if (!isEscaped) {
                values.add(nextKind(layout).ofString(bytes, from, to, layout.syntax(), maxDepth));
            } else if (to - from == 2 && bytes[from + 1] == 'N') {
                values.add(nullValue());
            } else {
                values.add(string(nextKind(layout), Escapes.COPY.undo(bytes, from, to, -1), layout.syntax()));
            }
            from = to + 1;
        }
    }

    private JsonNode string(ColumnKind kind, byte[] content, Syntax syntax) {
        return kind.ofString(content, 0, content.length, syntax, maxDepth);
    }

    private void readTuple(Layout layout) {
        tokens.next();
        for (boolean more = !tokens.is(')'); more; more = tokens.accept(',')) {
            int start = tokens.start;
            JsonNode value = literal(nextKind(layout));
            skipCast();
            if (value == null || !endsValue()) {
                values.add(expression(start));
            } else {
                values.add(value.isMissingNode() || (labelled && value.isNull()) ? null : value);
            }
        }
    }

    private boolean endsValue() {
        return tokens.is(',') || tokens.is(')') || tokens.type == Tokens.Type.END;
    }

    /** Reads a literal; DEFAULT gives a missing node. Null for anything else. */
    private @Nullable JsonNode literal(ColumnKind kind) {
        String sign = tokens.accept('-') ? "-" : tokens.accept('+') ? "+" : "";
        if (tokens.type == Tokens.Type.QUOTED && sign.isEmpty()) {
            return string(kind, takeContent(), tokens.syntax);
        }
        if (tokens.type != Tokens.Type.WORD) {
            return null;
        }
        String word = sign.isEmpty() ? tokens.written() : sign + tokens.written();
        tokens.next();
        JsonNode number = word.charAt(0) > '9' ? null : ColumnKind.number(word);
        if (number != null) {
            return labelled ? TextNode.valueOf(word) : number;
        }
        String lower = word.toLowerCase(Locale.ROOT);
        if (tokens.type == Tokens.Type.QUOTED) {
            return prefixed(lower, takeContent(), kind);
        }
        return switch (lower) {
            case "null" -> NullNode.instance;
            case "default" -> MissingNode.getInstance();
            case "true", "false" -> labelled ? TextNode.valueOf(lower) : BooleanNode.valueOf(lower.equals("true"));
            case "_binary" -> literal(kind);
            case "inf", "-inf" -> tokens.syntax.isSqlite() ? TextNode.valueOf(sign + "Infinity") : null;
            case "replace", "unistr" -> spelt(StringCalls.read(lower, tokens), kind);
            default -> lower.startsWith("0x") ? bytes(ColumnKind.hex(lower.substring(2)), kind) : null;
        };
    }

    private @Nullable JsonNode spelt(@Nullable String text, ColumnKind kind) {
        return text == null ? null : string(kind, text.getBytes(UTF_8), tokens.syntax.inUtf8());
    }

    private byte[] takeContent() {
        byte[] content = tokens.content();
        tokens.next();
        return content;
    }

    private @Nullable JsonNode prefixed(String prefix, byte[] content, ColumnKind kind) {
        return switch (prefix) {
            case "_binary" -> bytes(content, kind);
            // In SQLite any column may hold a blob.
            case "x" ->
                bytes(
                        ColumnKind.hex(new String(content, ISO_8859_1)),
                        tokens.syntax.isSqlite() ? ColumnKind.BINARY : kind);
            case "b" -> bits(new String(content, ISO_8859_1));
            case "n", "_utf8", "_utf8mb3", "_utf8mb4", "date", "time", "timestamp" ->
                string(kind, content, tokens.syntax);
            default -> null;
        };
    }

    private JsonNode bytes(byte[] bytes, ColumnKind kind) {
        return labelled ? StoredValues.textOrHex(bytes) : kind.ofBytes(bytes, tokens.syntax, maxDepth);
    }

    /** MySQL's bits are a number of up to 64, and PostgreSQL's are a string. */
    private JsonNode bits(String digits) {
        return !labelled && tokens.syntax.isMysql() && digits.matches("[01]{1,64}")
                ? Numbers.of(new BigInteger(digits, 2))
                : TextNode.valueOf(digits);
    }

    /** Passes {@code ::type}, in which a type is words, perhaps with a schema or {@code []}. */
    private void skipCast() {
        if (tokens.is(':') && tokens.peek(0) == ':') {
            tokens.next();
            tokens.next();
            while (tokens.type == Tokens.Type.WORD || tokens.is('.') || tokens.is('[') || tokens.is(']')) {
                tokens.next();
            }
        }
    }

    private @Nullable JsonNode expression(int start) {
        tokens.at = start; // Reading it as a literal may have stopped inside brackets.
        tokens.next();
        for (int depth = 0; tokens.type != Tokens.Type.END && (depth > 0 || !endsValue()); tokens.next()) {
            depth += tokens.nesting();
        }
        if (!labelled) {
            String text = new String(tokens.bytes, start, tokens.start - start, UTF_8);
            throw new DataException(
                    "expected a value, found the expression " + Json.shorten(TextNode.valueOf(text.strip()), 80),
                    "only a database can work it out: restore the dump, and dump the database again");
        }
        onExpression.run();
        return null;
    }
}
