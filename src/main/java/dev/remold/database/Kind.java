package dev.remold.database;

/** What a column holds, and what each database calls it. */
enum Kind {
    BOOLEAN("boolean", "BOOLEAN"),
    INTEGER("bigint", "INTEGER"),
    DOUBLE("double precision", "REAL"),
    // SQLite turns what looks like a number into a double, unless the type's name has TEXT in it.
    DECIMAL("numeric", "DECIMAL_TEXT"),
    JSON("jsonb", "JSON_TEXT"),
    /** A column of SQLite without a type, in which each value has its own. No load makes one. */
    ANY("", ""),
    TEXT("text", "TEXT"),
    DATE("date", "DATE"),
    TIME("time", "TIME"),
    TIMESTAMP("timestamp", "TIMESTAMP"),
    INSTANT("timestamptz", "TIMESTAMPTZ");

    final String postgres;
    final String sqlite;

    Kind(String postgres, String sqlite) {
        this.postgres = postgres;
        this.sqlite = sqlite;
    }
}
