package dev.remold;

import dev.remold.database.Dialect;

/** The kinds of database that Remold loads. */
public enum SqlDialect {
    SQLITE,
    POSTGRESQL;

    /** What a load into an empty database would do, with its {@link LoadSummary#ddl}. Needs no database or driver. */
    public LoadSummary rehearse(Transformation rules, Source source, LoadOptions options) {
        return Job.perform(
                options.run, job -> new Loading(job, Dialect.valueOf(name()), null, options).run(rules, source));
    }
}
