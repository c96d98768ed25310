package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Example;
import dev.remold.spi.RuleException;
import java.util.Optional;

/** Declares a {@link PlainConverter}. */
record PlainType(PlainConverter converter) implements ConverterType {
    @Override
    public String name() {
        return converter.transformer;
    }

    @Override
    public String description() {
        return converter.description;
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example("{}", converter.exampleInput, converter.exampleOutput));
    }

    @Override
    public Converter create(JsonNode args, JsonNode options) {
        if (!args.isEmpty()) {
            throw new RuleException(needlessArguments(name()));
        }
        return converter;
    }

    static Diagnostic needlessArguments(String name) {
        return Diagnostic.of(name + " takes no args")
                .withHelp("only operator.itemgetter, operator.methodcaller and operator.attrgetter do")
                .under("args");
    }
}
