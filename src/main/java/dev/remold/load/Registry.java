package dev.remold.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.Converters;
import dev.remold.json.Json;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import dev.remold.step.FlattenStepType;
import dev.remold.step.JmesStepType;
import dev.remold.step.JqStepType;
import dev.remold.step.JsonPathStepType;
import dev.remold.step.MongoStepType;
import dev.remold.step.PythonStepType;
import dev.remold.step.RsonStepType;
import dev.remold.step.TransonStepType;
import dev.remold.step.ValidateStepType;
import dev.remold.step.columns.ColumnsStepType;
import dev.remold.step.sifter.SifterStepType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rule types and converters that rules may name, and what the host lets them see.
 *
 * @param addedTypes the host's rule types, beside the built-in ones
 * @param addedConverters the host's converters, beside the built-in ones
 * @param maxRuleBytes the size of the largest rule file
 */
public record Registry(List<StepType> addedTypes, List<ConverterType> addedConverters, Host host, int maxRuleBytes) {
    private static final List<StepType> BUILT_IN_TYPES = joined(
            List.of(
                    new JqStepType(),
                    new JmesStepType(),
                    new RsonStepType(),
                    new JsonPathStepType(),
                    new TransonStepType(),
                    new MongoStepType(),
                    new FlattenStepType(),
                    new ValidateStepType(),
                    new PythonStepType(),
                    new ColumnsStepType()),
            SifterStepType.ALL);

    /** The built-in types and the host's, which are known without a search of the class path. */
    public List<StepType> givenStepTypes() {
        return joined(BUILT_IN_TYPES, addedTypes);
    }

    /** The built-in types, the host's, and those on the class path. */
    public List<StepType> stepTypes() {
        List<StepType> all = givenStepTypes();
        Discovery.onClassPath().types().stream()
                .filter(type -> findType(addedTypes, type.name()) == null)
                .forEach(all::add);
        return all;
    }

    public List<ConverterType> converters() {
        List<ConverterType> all = joined(Converters.all(), addedConverters);
        Discovery.onClassPath().converters().stream()
                .filter(type -> findConverter(addedConverters, type.name()) == null)
                .forEach(all::add);
        return all;
    }

    public @Nullable StepType stepType(String name) {
        StepType type = findType(givenStepTypes(), name);
        return type != null ? type : findType(Discovery.onClassPath().types(), name);
    }

    /** Compiles the settings of a type that exists, with its defaults. */
    public List<Step> compile(String name, JsonNode settings) {
        StepType type = requireNonNull(stepType(name));
        return type.compile(SchemaDefaults.fill(settings, Json.parse(type.schema())), host);
    }

    public @Nullable ConverterType converter(String name) {
        ConverterType type = findConverter(addedConverters, name);
        type = type != null ? type : Converters.find(name);
        return type != null ? type : findConverter(Discovery.onClassPath().converters(), name);
    }

    /** Refuses a type whose name is taken. What the host adds takes the place of a namesake on the class path. */
    public void checkFree(StepType type) {
        checkFree(type, addedTypes);
    }

    public void checkFree(ConverterType type) {
        checkFree(type, addedConverters);
    }

    /** Refuses plug-ins that share a name with each other or with a built-in. */
    static void checkNames(Discovery found) {
        for (int i = 0; i < found.types().size(); i++) {
            checkFree(found.types().get(i), found.types().subList(0, i));
        }
        for (int i = 0; i < found.converters().size(); i++) {
            checkFree(found.converters().get(i), found.converters().subList(0, i));
        }
    }

    private static void checkFree(StepType type, List<StepType> others) {
        refuseRival("rule type", type.name(), type, findType(joined(BUILT_IN_TYPES, others), type.name()));
    }

    private static void checkFree(ConverterType type, List<ConverterType> others) {
        for (String name : names(type)) {
            refuseRival("converter", name, type, findConverter(others, name));
            refuseRival("converter", name, type, Converters.find(name));
        }
    }

    /** Refuses to add something when there is a rival of the same name. */
    public static void refuseRival(String what, String name, Object type, @Nullable Object rival) {
        if (rival != null) {
            throw new RuleException(Diagnostic.of("there is already a " + what + " named \"" + name + "\"")
                    .withHelp("choose another name; the classes are "
                            + Discovery.origin(type).getName() + " and "
                            + Discovery.origin(rival).getName()));
        }
    }

    private static @Nullable StepType findType(List<StepType> types, String name) {
        for (StepType type : types) {
            if (type.name().equals(name)) {
                return type;
            }
        }
        return null;
    }

    private static @Nullable ConverterType findConverter(List<ConverterType> types, String name) {
        for (ConverterType type : types) {
            if (names(type).contains(name)) {
                return type;
            }
        }
        return null;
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
