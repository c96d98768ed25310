package dev.remold;

import dev.remold.database.Address;
import dev.remold.database.Session;
import dev.remold.database.SqliteAddress;
import dev.remold.spi.InputOutputException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A database to load into. Immutable and thread-safe: each load has its own connection. It needs the driver, {@code
 * org.xerial:sqlite-jdbc} or {@code org.postgresql:postgresql}, on the class path.
 */
public final class Database {
    private final Address address;
    private final @Nullable String password;

    private Database(Address address, @Nullable String password) {
        this.address = address;
        this.password = password;
    }

    /**
     * A file that ends in {@code .sqlite}, {@code .sqlite3} or {@code .db}, or a URL such as {@code
     * postgresql://user@host:5432/shop}. Connects to nothing yet.
     *
     * @throws InputOutputException for any other text, and for a URL that holds a password
     */
    public static Database of(String address) {
        return new Database(Address.parse(address), null);
    }

    /** An SQLite file of any name. A load creates it if need be. */
    public static Database sqlite(Path file) {
        return new Database(new SqliteAddress(file), null);
    }

    /** Uses this password, in place of the one in {@code PGPASSWORD} or {@code ~/.pgpass}. */
    public Database withPassword(String secret) {
        return new Database(address, secret);
    }

    public SqlDialect dialect() {
        return SqlDialect.valueOf(address.dialect().name());
    }

    /** Loads a file into a new table that is named after it, or each file of a directory likewise. */
    public LoadSummary load(Transformation rules, Path input) {
        return load(rules, Source.of(input), LoadOptions.defaults());
    }

    /** Loads the rules' result in one transaction, so that a failure leaves the database as it was. */
    public LoadSummary load(Transformation rules, Source source, LoadOptions options) {
        return Job.perform(options.run, job -> {
            try (Session session = address.open(password)) {
                LoadSummary summary = new Loading(job, address.dialect(), session, options).run(rules, source);
                job.completeAccounts();
                session.commit();
                return summary;
            }
        });
    }

    /** The file, or the URL without its user and parameters. */
    @Override
    public String toString() {
        return address.toString();
    }
}
