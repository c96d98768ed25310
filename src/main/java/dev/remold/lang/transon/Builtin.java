package dev.remold.lang.transon;

import dev.remold.spi.Diagnostic;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions of {@code call}, with the least and greatest number of arguments. */
enum Builtin {
    STR(1, 1),
    INT(1, 2),
    FLOAT(1, 1),
    BOOL(1, 1),
    TYPE(1, 1),
    UPPER(1, 1),
    LOWER(1, 1),
    CAPITALIZE(1, 1),
    REPLACE(3, 3),
    REMOVEPREFIX(2, 2),
    REMOVESUFFIX(2, 2),
    STRIP(1, 2),
    LSTRIP(1, 2),
    RSTRIP(1, 2),
    SLICE(2, 3),
    LENGTH(1, 1),
    REVERSED(1, 1),
    FLATTEN(1, 1),
    SUM(1, 1),
    MIN(1, 2),
    MAX(1, 2),
    SORTED(1, 1),
    UNIQUE(1, 1),
    ABS(1, 1),
    FLOOR(1, 1),
    CEIL(1, 1),
    ROUND(1, 2),
    B64ENCODE(1, 1),
    B64DECODE(1, 1),
    UUID5(2, 2),
    FROM_EPOCH(1, 2),
    TO_EPOCH(1, 2),
    REGEX_MATCH(2, 2),
    REGEX_REPLACE(3, 3);

    private final int least;
    private final int most;

    Builtin(int least, int most) {
        this.least = least;
        this.most = most;
    }

    String written() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Null when the function takes this many arguments. */
    @Nullable
    Diagnostic checkCount(int count) {
        if (count >= least && count <= most) {
            return null;
        }
        return Diagnostic.of(written() + " takes " + least + (most > least ? " or " + most : "")
                        + (most == 1 ? " argument" : " arguments") + ", found " + count)
                .withHelp("values lists all the arguments; an array as the only one is written values: [[1, 2]]");
    }
}
