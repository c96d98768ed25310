package dev.remold.database;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Loads through {@code COPY}, into the current schema. */
final class PostgresSession extends Session {
    /** The view looks through a domain to its base type. */
    private static final String COLUMNS = """
            SELECT column_name, udt_name,
                coalesce(character_maximum_length, datetime_precision,
                    CASE udt_name WHEN 'numeric' THEN numeric_precision END, -1),
                numeric_scale
            FROM information_schema.columns
            WHERE table_schema = current_schema() AND table_name = ?
            ORDER BY ordinal_position""";

    /** A negative scale is reported as its eleven bits. */
    private static final int SCALE_RANGE = 2048;

    private final PostgresAddress address;
    private final @Nullable String password;

    PostgresSession(PostgresAddress address, @Nullable String password) {
        super(address.toString());
        this.address = address;
        this.password = password;
    }

    @Override
    Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("ApplicationName", "remold");
        setFromEnvironment(properties, "user", "PGUSER");
        setFromEnvironment(properties, "password", "PGPASSWORD");
        setFromEnvironment(properties, "sslmode", "PGSSLMODE");
        setFromEnvironment(properties, "sslrootcert", "PGSSLROOTCERT");
        properties.putAll(address.properties());
        if (password != null) {
            properties.setProperty("password", password);
        }
        return new Driver().connect(address.jdbcUrl(), properties);
    }

    private static void setFromEnvironment(Properties properties, String property, String variable) {
        String value = System.getenv(variable);
        if (value != null && !value.isEmpty()) {
            properties.setProperty(property, value);
        }
    }

    @Override
    List<Existing> columns(String table) {
        return query(
                COLUMNS,
                row -> {
                    int scale = row.getInt(4) < SCALE_RANGE / 2 ? row.getInt(4) : row.getInt(4) - SCALE_RANGE;
                    return new Existing(
                            row.getString(1), ExistingTypes.ofPostgres(row.getString(2), row.getInt(3), scale));
                },
                table);
    }

    @Override
    void drop(String table) {
        execute("DROP TABLE " + Dialect.quote(table));
    }

    @Override
    void insert(Table table, boolean isNew, TableRows rows) {
        // The driver has set the zone of this machine, which would shift times that have no offset.
        execute("SET LOCAL TIME ZONE 'UTC'");
        CopyRows encoder = isNew && BinaryCopyRows.suits(table)
                ? new BinaryCopyRows(rows.kinds(), rows.maxDepth())
                : new TextCopyRows(rows.kinds(), rows.maxDepth());
        try {
            CopyIn copy = transaction()
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + Statements.target(table) + " FROM STDIN (FORMAT " + encoder.format() + ")");
            rows.forEach(cells -> encoder.write(cells, copy));
            encoder.finish(copy);
            copy.endCopy();
        } catch (SQLException e) {
            throw failure(table, e);
        }
    }

    @Override
    String help(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "");
        if (state.startsWith("28") || state.equals("08004")) {
            return "check the user, and put the password in the environment variable PGPASSWORD or in ~/.pgpass";
        }
        if (state.startsWith("08")) {
            return "check the host and the port, and that the server is running";
        }
        return switch (state) {
            case "3D000" -> "create the database first";
            case "3F000" -> "create the schema first";
            case "2BP01" -> "drop what depends on the table, or choose another name; nothing was changed";
            default -> "nothing was changed";
        };
    }
}
