package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.Numbers;
import dev.remold.json.Trees;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RemoldException;
import dev.remold.spi.RuleException;

/** A converter written by the host program, which gets and gives plain trees and may fail in any way. */
public record HostConverter(String name, Converter code) implements ConverterType, Converter {
    @Override
    public String description() {
        return "Registered by the host program.";
    }

    @Override
    public Converter create(JsonNode args, JsonNode options) {
        if (!args.isEmpty()) {
            throw new RuleException(
                    Diagnostic.of(name + " takes no arguments").under("args").withHelp("remove args"));
        }
        return this;
    }

    @Override
    public JsonNode convert(JsonNode value) {
        try {
            JsonNode result = code.convert(Trees.plain(value));
            if (result == null || (result.isNumber() && !Numbers.isFinite(result))) {
                throw new DataException(
                        "the converter gave " + (result == null ? "Java's null" : result.asText()) + " for "
                                + Json.describe(value),
                        "return a JSON value; JSON's null is NullNode.instance");
            }
            return Trees.plain(result);
        } catch (RemoldException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new DataException(Diagnostic.of("the converter failed on " + Json.describe(value) + ": " + e), e);
        }
    }
}
