package dev.remold.io.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.Utf8;
import dev.remold.spi.DataException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a dump spells its values, as far as it has shown.
 *
 * @param escapes what a backslash means in an ordinary string
 */
record Syntax(Dialect dialect, Escapes escapes, Charset charset) {
    enum Dialect {
        UNKNOWN,
        MYSQL,
        POSTGRES,
        SQLITE
    }

    static final Syntax UNKNOWN = new Syntax(Dialect.UNKNOWN, Escapes.UNKNOWN, UTF_8);

    private static final Pattern WINDOWS = Pattern.compile("(?:win|cp)(125\\d)");
    private static final Map<String, String> CHARSETS =
            Map.of("latin1", "ISO-8859-1", "latin2", "ISO-8859-2", "latin5", "ISO-8859-9", "latin9", "ISO-8859-15");

    /** The first sign of a dialect counts. */
    Syntax recognising(Dialect found) {
        return dialect != Dialect.UNKNOWN
                ? this
                : new Syntax(found, found == Dialect.MYSQL ? Escapes.MYSQL : Escapes.NONE, charset);
    }

    Syntax with(Escapes others) {
        return new Syntax(dialect, others, charset);
    }

    /** Any encoding that is not known here is read as UTF-8, which fails rather than misreads. */
    Syntax withEncoding(String name) {
        Matcher windows = WINDOWS.matcher(isMysql() && name.equals("latin1") ? "cp1252" : name);
        String chosen = windows.matches() ? "windows-" + windows.group(1) : CHARSETS.getOrDefault(name, "UTF-8");
        return new Syntax(dialect, escapes, Charset.isSupported(chosen) ? Charset.forName(chosen) : UTF_8);
    }

    Syntax inUtf8() {
        return new Syntax(dialect, escapes, UTF_8);
    }

    boolean isMysql() {
        return dialect == Dialect.MYSQL;
    }

    boolean isSqlite() {
        return dialect == Dialect.SQLITE;
    }

    String decode(byte[] bytes, int start, int end) {
        if (charset.equals(UTF_8)) {
            return Utf8.decode(bytes, start, end);
        }
        try {
            return charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, start, end - start))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new DataException(
                    "a value is not " + charset + " text, as the dump says", "dump the database as UTF-8");
        }
    }
}
