package dev.remold.step.sifter;

import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table that is read when the first record needs it, and then kept. The other threads wait for it. */
final class Once<T> {
    private final Function<Output, T> reader;
    private volatile @Nullable T table;

    /** The reader gets the output of the first record, which leads to the run. */
    Once(Function<Output, T> reader) {
        this.reader = reader;
    }

    T get(Output output) {
        T known = table;
        return known != null ? known : read(output);
    }

    private synchronized T read(Output output) {
        T known = table;
        if (known == null) {
            try {
                known = reader.apply(output);
            } catch (DataException e) {
                throw DataException.fatal(e.diagnostic()); // Not the fault of the record at hand.
            }
            table = known;
        }
        return known;
    }
}
