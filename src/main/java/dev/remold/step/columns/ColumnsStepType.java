package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Optional;

/** {@code type: columns}. */
public final class ColumnsStepType implements StepType {
    @Override
    public String name() {
        return "columns";
    }

    @Override
    public String description() {
        return "Turns each record into a row of typed columns, each with an optional transform, and drops the other"
                + " fields. See [Column tables](columns.md).";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(new Example(
                "{\"columns\":[{\"name\":\"n\",\"datatype\":\"int\",\"transform\":\"^row.a; v*2\"}]}",
                "[{\"a\":\"3\"}]",
                "[{\"n\":6}]"));
    }

    @Override
    public String schema() {
        return """
                {"type": "object", "required": ["columns"], "additionalProperties": false, "properties": {
                  "name": {"type": "string", "description": "The name of the table."},
                  "on_error": {"type": "string", "enum": ["fail", "set_null"],
                    "description": "What a value that fails its final cast gives: a bad record (fail, the default), or null and a message."},
                  "date_order": {"type": "string", "enum": ["mdy", "dmy"],
                    "description": "Whether the month (the default) or the day comes first in a date such as 3/4/2020."},
                  "functions": {"type": "object", "additionalProperties": {"type": "string"},
                    "description": "Expressions of v by name, for the transforms to call."},
                  "columns": {"type": "array",
                    "description": "The columns in order, each with a name, a datatype and optionally a transform.",
                    "items": {"type": "object", "required": ["name"], "additionalProperties": false,
                      "oneOf": [{"required": ["datatype"]}, {"required": ["valuetype"]}],
                      "properties": {
                        "name": {"type": "string", "minLength": 1},
                        "datatype": {"type": "string",
                          "description": "int, long, float, pct, rate, str, date, time, datetime or a synonym."},
                        "valuetype": {"type": "string", "description": "Another name for datatype."},
                        "transform": {"type": "string", "description": "^initializer; segment|segment; !handler"}}}}}}""";
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        return TableCompiler.compile(settings, host);
    }
}
