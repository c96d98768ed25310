package dev.remold.load;

import dev.remold.convert.Converters;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Host;
import dev.remold.spi.StepType;
import dev.remold.step.FlattenStepType;
import dev.remold.step.JmesStepType;
import dev.remold.step.JqStepType;
import dev.remold.step.JsonPathStepType;
import dev.remold.step.MongoStepType;
import dev.remold.step.RsonStepType;
import dev.remold.step.TransonStepType;
import dev.remold.step.ValidateStepType;
import dev.remold.step.columns.ColumnsStepType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rule types and converters that rules may name, and what the host lets them see.
 *
 * @param addedTypes the host's rule types, beside the built-in ones
 * @param addedConverters the host's converters, beside the built-in ones
 */
public record Registry(List<StepType> addedTypes, List<ConverterType> addedConverters, Host host) {
    private static final List<StepType> BUILT_IN_TYPES = List.of(
            new JqStepType(),
            new JmesStepType(),
            new RsonStepType(),
            new JsonPathStepType(),
            new TransonStepType(),
            new MongoStepType(),
            new FlattenStepType(),
            new ValidateStepType(),
            new ColumnsStepType());

    public List<StepType> stepTypes() {
        return joined(BUILT_IN_TYPES, addedTypes);
    }

    public List<ConverterType> converters() {
        return joined(Converters.all(), addedConverters);
    }

    public @Nullable StepType stepType(String name) {
        for (StepType type : stepTypes()) {
            if (type.name().equals(name)) {
                return type;
            }
        }
        return null;
    }

    public @Nullable ConverterType converter(String name) {
        for (ConverterType type : addedConverters) {
            if (names(type).contains(name)) {
                return type;
            }
        }
        return Converters.find(name);
    }

    /** A converter's name and its aliases. */
    public static List<String> names(ConverterType type) {
        return joined(List.of(type.name()), type.aliases());
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        List<T> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
