package dev.remold.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.remold.optional.OptionalLibrary;
import dev.remold.spi.InputOutputException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A database of a PostgreSQL server.
 *
 * @param properties the driver's settings, by the driver's names
 */
record PostgresAddress(String host, int port, String database, Map<String, String> properties) implements Address {
    static final String FORM = "postgresql://USER@HOST:PORT/DATABASE";

    private static final String SCHEME = "(?i:(?:jdbc:)?postgres(?:ql)?:)";
    private static final Pattern PASSWORD = Pattern.compile("(?is)//[^@]*:.*@|[?&;]\\w*(password|pwd)=");
    private static final Pattern URL = Pattern.compile(SCHEME
            + "//(?:(?<user>[^:@/?#]+)@)?(?<host>\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(?<port>\\d{1,5}))?"
            + "/(?<database>[^/?#@]+)(?:\\?(?<query>[^#@]*))?");

    /** The driver has more, among them some that load classes or name another host. */
    private static final Map<String, String> PARAMETERS = Map.of(
            "user", "user",
            "schema", "currentSchema",
            "currentSchema", "currentSchema",
            "options", "options",
            "connect_timeout", "connectTimeout",
            "channel_binding", "channelBinding",
            "sslmode", "sslmode",
            "sslrootcert", "sslrootcert",
            "sslcert", "sslcert",
            "sslkey", "sslkey");

    static boolean isMeant(String text) {
        return Pattern.compile(SCHEME).matcher(text).lookingAt();
    }

    static PostgresAddress parse(String text) {
        if (PASSWORD.matcher(text).find()) {
            throw new InputOutputException(
                    "the database URL holds a password, which other users could read in the list of processes",
                    "take it out, and put it in the environment variable PGPASSWORD or in ~/.pgpass");
        }
        Matcher url = URL.matcher(text);
        int port = url.matches() ? Integer.parseInt(requireNonNullElse(url.group("port"), "5432")) : 0;
        if (port < 1 || port > 65_535) {
            throw malformed();
        }
        Map<String, String> properties = parameters(requireNonNullElse(url.group("query"), ""));
        if (url.group("user") != null) {
            properties.put("user", decode(url.group("user")));
        }
        return new PostgresAddress(url.group("host"), port, decode(url.group("database")), Map.copyOf(properties));
    }

    private static Map<String, String> parameters(String query) {
        Map<String, String> properties = new HashMap<>();
        for (String pair : query.isEmpty() ? new String[0] : query.split("&", -1)) {
            int equals = pair.indexOf('=');
            String property = equals < 0 ? null : PARAMETERS.get(pair.substring(0, equals));
            if (property == null) {
                throw new InputOutputException(
                        "the database URL has a parameter that Remold does not know",
                        "it knows " + String.join(", ", new TreeSet<>(PARAMETERS.keySet())));
            }
            properties.put(property, decode(pair.substring(equals + 1)));
        }
        return properties;
    }

    private static String decode(String part) {
        try {
            return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesTheUrl) {
            throw malformed();
        }
    }

    private static InputOutputException malformed() {
        return new InputOutputException(
                "the database URL is not of the form " + FORM,
                "name one host and the database; USER@ and :PORT may be left out, and special characters are"
                        + " written as in any URL, such as %40 for @");
    }

    String jdbcUrl() {
        return "jdbc:postgresql://" + host + ":" + port + "/" + URLEncoder.encode(database, UTF_8);
    }

    @Override
    public Dialect dialect() {
        return Dialect.POSTGRESQL;
    }

    @Override
    public Session open(@Nullable String password) {
        OptionalLibrary.require("PostgreSQL", OptionalLibrary.POSTGRESQL);
        return new PostgresSession(this, password);
    }

    @Override
    public String toString() {
        return "postgresql://" + host + ":" + port + "/" + database;
    }
}
