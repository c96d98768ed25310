package dev.remold.spark;

import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a task does with bad records. */
@FunctionalInterface
interface Aside extends Serializable {
    Aside FAIL = attempt -> null;
    Aside ONLY_COUNT = attempt -> reject -> {};

    /** What takes the lines of an attempt's rejects, or null to fail at the first. */
    @Nullable
    Consumer<byte[]> open(Attempt attempt);
}
