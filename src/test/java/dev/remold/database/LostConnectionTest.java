package dev.remold.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.SqlDialect;
import dev.remold.spi.InputOutputException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostConnectionTest {
    @Test
    void aLoadThatLosesItsServerHalfWayLeavesTheTableAsItWas(@TempDir Path folder) {
        try (TestDatabase db = new TestDatabase(SqlDialect.POSTGRESQL, folder)) {
            db.load("{}", "{'n':0}", BothDatabases.INTO_T);
            db.execute(
                    "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS"
                            + " 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END'",
                    "CREATE TRIGGER half_way BEFORE INSERT ON t FOR EACH ROW WHEN (NEW.n = 2) EXECUTE FUNCTION hang_up()");

            assertThatThrownBy(() -> db.load(
                            "{}",
                            "{'n':1}\n".repeat(1000) + "{'n':2}\n" + "{'n':3}\n".repeat(100_000),
                            BothDatabases.APPEND))
                    .isInstanceOf(InputOutputException.class)
                    .hasMessageContaining("connection");
            assertThat(db.rows("SELECT n FROM t")).containsExactly("0");
        }
    }
}
