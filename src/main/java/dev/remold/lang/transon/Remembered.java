package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles a text such as a pattern, and keeps the last result: it is nearly always the same text. Thread-safe. */
final class Remembered<T> {
    private record Entry<T>(String text, T compiled) {}

    private final Function<String, T> compiler;
    private volatile @Nullable Entry<T> last;

    Remembered(Function<String, T> compiler) {
        this.compiler = compiler;
    }

    /** Throws a {@link DataException} for a bad text, which may have come from the data. */
    T of(JsonNode value) {
        String text = Values.text(value);
        Entry<T> entry = last;
        if (entry == null || !entry.text().equals(text)) {
            try {
                entry = new Entry<>(text, compiler.apply(text));
            } catch (RuleException e) {
                throw new DataException(e.diagnostic());
            }
            last = entry;
        }
        return entry.compiled();
    }
}
