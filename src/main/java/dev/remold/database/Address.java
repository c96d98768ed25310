package dev.remold.database;

import dev.remold.spi.InputOutputException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is. It holds no secret, so its {@code toString} stands for it in messages. */
public sealed interface Address permits SqliteAddress, PostgresAddress {
    /** Reads a file name or URL. One that is refused is never repeated in the message: it may hold a password. */
    static Address parse(String text) {
        if (PostgresAddress.isMeant(text)) {
            return PostgresAddress.parse(text);
        }
        if (!Pattern.matches("(?is)(?![a-z][\\w+]+:|.*password\\s*=)[^\\x00]*\\.(sqlite3?|db)", text)) {
            throw new InputOutputException(
                    "the database is neither an SQLite file nor a PostgreSQL URL",
                    "name a file that ends in .sqlite, .sqlite3 or .db, or write " + PostgresAddress.FORM);
        }
        return new SqliteAddress(Path.of(text));
    }

    Dialect dialect();

    /** Opens the database. Without a password, PostgreSQL's is taken from the environment. */
    Session open(@Nullable String password);
}
