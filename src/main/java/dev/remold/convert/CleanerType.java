package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Declares a {@link Cleaner}. */
record CleanerType(Cleaner cleaner) implements ConverterType {
    @Override
    public String name() {
        return cleaner.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String description() {
        return cleaner.description;
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(cleaner.example);
    }

    @Override
    public String optionsSchema() {
        String required =
                cleaner.required.isEmpty() ? "" : ", \"required\": " + Json.write(Items.strings(cleaner.required));
        return "{\"type\": \"object\", \"additionalProperties\": false, \"properties\": {" + cleaner.properties + "}"
                + required + "}";
    }

    @Override
    public Converter create(JsonNode args, JsonNode options) {
        return create(args, options, Map.of());
    }

    @Override
    public Converter create(JsonNode args, JsonNode options, Host host) {
        return create(args, options, host.environmentVariables());
    }

    private Converter create(JsonNode args, JsonNode options, Map<String, Optional<String>> environment) {
        if (!args.isEmpty()) {
            throw new RuleException(PlainType.needlessArguments(name()));
        }
        if (!cleaner.required.stream().allMatch(options::has)) {
            throw new RuleException(
                    Diagnostic.of(name() + " needs options with " + String.join(" and ", cleaner.required))
                            .withHelp("add, for instance, " + cleaner.example.settings()));
        }
        try {
            Converter converter =
                    switch (cleaner) {
                        case TO_DECIMAL -> Decimals.toDecimal(options);
                        case TO_NUMBER -> new SeparatedNumbers(options);
                        case TRIM -> TextCleaners.trim(options);
                        case REGEX_REPLACE -> TextCleaners.regexReplace(options);
                        case MAP_VALUES -> TextCleaners.mapValues(options);
                        case SHA256 -> TextCleaners.sha256();
                        case HMAC_SHA256 -> TextCleaners.hmac(options, environment);
                        case MASK -> TextCleaners.mask(options);
                    };
            return value -> value.isNull() ? value : converter.convert(value);
        } catch (RuleException e) {
            throw e.under("options");
        }
    }
}
