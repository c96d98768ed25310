package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.load.Discovery;
import dev.remold.load.Registry;
import dev.remold.load.RuleReader;
import dev.remold.load.RuleSource;
import dev.remold.load.RuleTree;
import dev.remold.load.TransformStepType;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.StepType;
import dev.remold.spi.StreamTransform;
import dev.remold.spi.StreamTransformType;
import dev.remold.spi.TransformType;
import dev.remold.step.HostConverter;
import dev.remold.step.JavaStreamType;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What rules may name and see beyond the built-ins. Immutable: each {@code with} method returns a new one. */
public final class Environment {
    private static final Environment STANDARD =
            new Environment(new Registry(List.of(), List.of(), new Grants(), RuleSource.DEFAULT_MAX_BYTES));

    final Registry registry;

    private Environment(Registry registry) {
        this.registry = registry;
    }

    /** The built-in rule types and converters and the plug-ins on the class path, with no variables and no modules. */
    public static Environment standard() {
        return STANDARD;
    }

    /** Lets value rules name this converter. It gets and gives plain Jackson trees, on several threads at once. */
    public Environment withConverter(String name, Converter converter) {
        return withConverter(new HostConverter(name, converter));
    }

    /** Adds a converter that takes {@code args} or {@code options}. */
    public Environment withConverter(ConverterType type) {
        registry.checkFree(type);
        return new Environment(new Registry(
                registry.addedTypes(),
                plus(registry.addedConverters(), type),
                registry.host(),
                registry.maxRuleBytes()));
    }

    /** Adds a {@code type} for pre and post rules. */
    public Environment withStepType(StepType type) {
        registry.checkFree(type);
        return new Environment(new Registry(
                plus(registry.addedTypes(), type),
                registry.addedConverters(),
                registry.host(),
                registry.maxRuleBytes()));
    }

    /** Adds a {@code type} for pre and post rules that works on batches of rows. */
    public Environment withTransform(TransformType type) {
        return withStepType(new TransformStepType(type));
    }

    /** Adds a {@code type} without settings, for pre and post rules and a project's stream. */
    public Environment withStreamTransform(String name, StreamTransform transform) {
        return withStreamTransform(new StreamTransformType() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public StreamTransform create(JsonNode settings) {
                return transform;
            }
        });
    }

    /** Adds a record-stream transform that takes settings. */
    public Environment withStreamTransform(StreamTransformType type) {
        return withStepType(new JavaStreamType(type));
    }

    /** Adds the transforms, rule types and converters that a jar provides, or the jars in a folder. */
    public Environment withPlugins(Path jarOrFolder) {
        Discovery found = Discovery.in(jarOrFolder);
        Environment larger = this;
        for (StepType type : found.types()) {
            larger = larger.withStepType(type);
        }
        for (ConverterType type : found.converters()) {
            larger = larger.withConverter(type);
        }
        for (ColumnFunction function : found.functions()) {
            larger = larger.withFunction(function);
        }
        return larger;
    }

    /** Describes the rule types and converters with these names, or all of them, as {@code remold list} does. */
    public String describe(String... names) {
        return Catalogue.of(registry, List.of(names));
    }

    /** Sets {@code $name} in jq rules to a string, number, map, {@code JsonNode} or other value. */
    public Environment withVariable(String name, @Nullable Object value) {
        return withJsonVariable(name, Json.write(JavaValues.toTree(value)));
    }

    /** Sets {@code $name} in jq rules to the value of a JSON text. */
    public Environment withJsonVariable(String name, String json) {
        Grants more = grants().copy();
        more.variables = plus(more.variables, name, Json.parse(json));
        return with(more);
    }

    /** Lets jq rules read this environment variable, as it is now, through {@code $ENV} and {@code env}. */
    public Environment withEnvironmentVariable(String name) {
        return withEnvironmentVariable(name, System.getenv(name));
    }

    /** Lets them read it with this value, such as that of another process; null for one that is not set. */
    public Environment withEnvironmentVariable(String name, @Nullable String value) {
        Grants more = grants().copy();
        more.environmentVariables = plus(more.environmentVariables, name, Optional.ofNullable(value));
        return with(more);
    }

    /** Lets jq rules {@code import} and {@code include} the modules in this folder. */
    public Environment withModuleFolder(Path folder) {
        Grants more = grants().copy();
        more.moduleFolders = plus(more.moduleFolders, folder);
        return with(more);
    }

    /** Lets jq rules call a function that was written for jackson-jq. */
    public Environment withJqFunction(String name, int arity, net.thisptr.jackson.jq.Function function) {
        Grants more = grants().copy();
        more.jqFunctions = plus(more.jqFunctions, name + "/" + arity, function);
        return with(more);
    }

    /** Lets the transforms of column tables call this function. */
    public Environment withFunction(ColumnFunction function) {
        Registry.refuseRival(
                "function", function.name(), function, grants().columnFunctions.get(function.name()));
        Grants more = grants().copy();
        more.columnFunctions = plus(more.columnFunctions, function.name(), function);
        return with(more);
    }

    /**
     * Lets them call the public methods that this object's class declares, or the static ones of a {@code Class}.
     * Parameters are filled {@linkplain ColumnFunction by name}, so compile the class with {@code -parameters}.
     */
    public Environment withFunctions(Object holder) {
        Environment larger = this;
        for (ColumnFunction function : MethodFunction.allOf(holder)) {
            larger = larger.withFunction(function);
        }
        return larger;
    }

    /** Sets what those functions get as their parameter {@code manager}. */
    public Environment withManager(Object manager) {
        Grants more = grants().copy();
        more.manager = manager;
        return with(more);
    }

    /**
     * Lets rules read the lookup tables, schemas and scripts in and below this folder, as they may those beside their own
     * file. For rules that have no file, a relative name starts at the first such folder.
     */
    public Environment withDataFolder(Path folder) {
        Grants more = grants().copy();
        more.data = new DataFolders(more.data.ruleFile(), plus(more.data.allowed(), folder));
        return with(more);
    }

    /** Sets the size of the largest rule file, by default 16 MB. What its aliases may stand for grows in proportion. */
    public Environment withMaxRuleMegabytes(int megabytes) {
        RunOptions.checkRange("the size of rule files in MB", megabytes, 1000);
        return new Environment(new Registry(
                registry.addedTypes(), registry.addedConverters(), registry.host(), megabytes * 1_000_000));
    }

    /** For the rules in this file, which may read what lies beside it. Loading from a path does this. */
    public Environment beside(Path ruleFile) {
        Grants more = grants().copy();
        more.data = new DataFolders(ruleFile, more.data.allowed());
        return with(more);
    }

    /** Reads rules, up to the size that this environment allows. */
    RuleSource source(Path file) {
        return RuleSource.of(file, registry.maxRuleBytes());
    }

    RuleSource source(InputStream in, String name) {
        return RuleSource.of(in, name, registry.maxRuleBytes());
    }

    RuleSource source(String text) {
        return RuleSource.of(text, "", registry.maxRuleBytes());
    }

    private Grants grants() {
        return (Grants) registry.host();
    }

    private Environment with(Grants grants) {
        return new Environment(
                new Registry(registry.addedTypes(), registry.addedConverters(), grants, registry.maxRuleBytes()));
    }

    private static <T> List<T> plus(List<T> list, T item) {
        List<T> longer = new ArrayList<>(list);
        longer.add(item);
        return List.copyOf(longer);
    }

    private static <T> Map<String, T> plus(Map<String, T> map, String key, T value) {
        Map<String, T> larger = new LinkedHashMap<>(map);
        larger.put(key, value);
        return Collections.unmodifiableMap(larger);
    }

    /** Checks and compiles one block or rule that was given as a tree. */
    RuleTree compile(String kind, JsonNode settings) {
        return RuleReader.read(RuleSource.of(settings), kind, registry);
    }
}
