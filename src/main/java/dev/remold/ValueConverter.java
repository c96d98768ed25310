package dev.remold;

import static java.util.Objects.requireNonNull;

import dev.remold.load.RuleCompiler;
import dev.remold.load.RuleTree;
import dev.remold.spi.Converter;
import org.jspecify.annotations.Nullable;

/** Converts the values at JSON Pointers, one rule after another. A pointer that leads nowhere skips its rule. */
public final class ValueConverter extends Rules {
    private final RuleTree.Block rules;
    private final Environment environment;

    ValueConverter(RuleTree.Block rules, Environment environment) {
        this.rules = rules;
        this.environment = environment;
    }

    public static ValueConverter create() {
        return create(Environment.standard());
    }

    /** Starts rules that may name the converters of this environment. */
    public static ValueConverter create(Environment environment) {
        return new ValueConverter(RuleTree.Block.empty("values"), environment);
    }

    /** Adds a rule with a named converter, such as {@code builtins.int}. */
    public ValueConverter add(String pointer, String transformer, @Nullable Object... args) {
        return add(ValueRule.of(pointer, transformer).args(args));
    }

    /** Adds a rule for every match of a pointer with the wildcards {@code *} and {@code **}. */
    public ValueConverter each(String pattern, String transformer, @Nullable Object... args) {
        return add(ValueRule.each(pattern, transformer).args(args));
    }

    /** Adds a rule with a converter that has no name. Such rules run, but cannot be saved. */
    public ValueConverter add(String pointer, Converter converter) {
        return new ValueConverter(
                rules.append("rules", RuleCompiler.unnamed(pointer, requireNonNull(converter))), environment);
    }

    /** Adds any rule. Like the other methods, it throws a {@link dev.remold.spi.RuleException} for a mistake. */
    public ValueConverter add(ValueRule rule) {
        return new ValueConverter(rules.append("rules", environment.compile("valueRule", rule.settings)), environment);
    }

    @Override
    RuleTree tree() {
        return rules;
    }
}
