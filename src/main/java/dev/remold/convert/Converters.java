package dev.remold.convert;

import dev.remold.spi.ConverterType;
import java.util.ArrayList;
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
        types.add(new DateType(DateType.TO_DATETIME));
        types.add(new DateType(DateType.TO_UNIXTIME));
        types.add(new OperatorType(OperatorType.ITEM_GETTER));
        types.add(new OperatorType(OperatorType.METHOD_CALLER));
        types.add(new OperatorType(OperatorType.ATTRIBUTE_GETTER));
        for (Cleaner cleaner : Cleaner.values()) {
            types.add(new CleanerType(cleaner));
        }
        return List.copyOf(types);
    }

    /** The one with this name or alias, if any. Loads none of the code that only others need. */
    public static @Nullable ConverterType find(String nameOrAlias) {
        return switch (nameOrAlias) {
            case DateType.TO_DATETIME, DateType.PREFIX + DateType.TO_DATETIME -> new DateType(DateType.TO_DATETIME);
            case DateType.TO_UNIXTIME, DateType.PREFIX + DateType.TO_UNIXTIME -> new DateType(DateType.TO_UNIXTIME);
            case OperatorType.ITEM_GETTER, OperatorType.METHOD_CALLER, OperatorType.ATTRIBUTE_GETTER ->
                new OperatorType(nameOrAlias);
            default -> findPlain(nameOrAlias);
        };
    }

    private static @Nullable ConverterType findPlain(String name) {
        for (PlainConverter converter : PlainConverter.values()) {
            if (converter.transformer.equals(name)) {
                return new PlainType(converter);
            }
        }
        for (Cleaner cleaner : Cleaner.values()) {
            if (new CleanerType(cleaner).name().equals(name)) {
                return new CleanerType(cleaner);
            }
        }
        return null;
    }
}
