package dev.remold.database;

import dev.remold.LoadOptions;
import dev.remold.LoadSummary;
import dev.remold.SqlDialect;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass against an empty database of each kind. */
@ParameterizedClass
@EnumSource(SqlDialect.class)
abstract class BothDatabases {
    static final LoadOptions INTO_T = LoadOptions.defaults().table("t");
    static final LoadOptions APPEND = INTO_T.ifExists(LoadOptions.IfExists.APPEND);
    static final LoadOptions REPLACE = INTO_T.ifExists(LoadOptions.IfExists.REPLACE);
    static final String NO_RULES = "{}";

    @Parameter
    SqlDialect dialect;

    @TempDir
    Path folder;

    TestDatabase db;

    @BeforeEach
    void create() {
        db = new TestDatabase(dialect, folder);
    }

    @AfterEach
    void remove() {
        if (db != null) {
            db.close();
        }
    }

    LoadSummary load(String records) {
        return db.load(NO_RULES, records, INTO_T);
    }

    static String schema(String pointer, String type) {
        return "schema: {rules: [{pointer: '" + pointer + "', type: '" + type + "'}]}";
    }

    static List<String> types(LoadSummary summary) {
        return summary.tables().get(0).columns().stream()
                .map(LoadSummary.Column::type)
                .toList();
    }
}
