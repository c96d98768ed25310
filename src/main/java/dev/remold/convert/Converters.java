package dev.remold.convert;

import java.util.ArrayList;
import dev.remold.spi.ConverterType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The built-in value converters. */
public final class Converters {
    private Converters() {}

    /** Every one, in the order of the reference. */
    public static List<ConverterType> all() {
        List<ConverterType> types = new ArrayList<>();
        for (PlainConverter converter : PlainConverter.values()) {
            types.add(new PlainType(converter));
        }
        return List.copyOf(types);
    }

    /** The one with this name or alias, if any. Loads none of the others' code. */
    public static @Nullable ConverterType find(String nameOrAlias) {
        for (PlainConverter converter : PlainConverter.values()) {
            if (converter.transformer.equals(nameOrAlias)) {
                return new PlainType(converter);
            }
        }
        return null;
    }
}
