package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.ExtendedJson;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: mongo}. */
public final class MongoStepType implements StepType {
    @Override
    public String name() {
        return "mongo";
    }

    @Override
    public String description() {
        return "Turns MongoDB's Extended JSON (canonical, relaxed or legacy) into plain values, at every depth. Numbers"
                + " keep all their digits, and dates become ISO text in UTC.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example(
                "{}",
                "[{\"n\":{\"$numberLong\":\"9007199254740993\"},\"at\":{\"$date\":1636445103000}}]",
                "[{\"n\":9007199254740993,\"at\":\"2021-11-09T08:05:03.000Z\"}]"));
    }

    @Override
    public String schema() {
        return "{\"type\": \"object\", \"additionalProperties\": false, \"properties\": {}}";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        return List.of(new RecordStep("Extended JSON to plain values", ExtendedJson::toPlain));
    }
}
