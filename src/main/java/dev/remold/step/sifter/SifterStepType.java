package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.Example;
import dev.remold.spi.Host;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One of Sifter's steps. Its settings are the step's body. Nothing of it is loaded until a rule names it. */
public final class SifterStepType implements StepType {
    public static final List<StepType> ALL =
            all("accumulate clean debug distinct dropNull fieldParse fieldProcess fieldType"
                    + " filter flatMap hash intervalIntersect jsonParse lookup map objectValidate project reduce regexReplace"
                    + " split uuid");

    private final String name;

    private SifterStepType(String name) {
        this.name = name;
    }

    private static List<StepType> all(String names) {
        List<StepType> types = new ArrayList<>();
        for (String name : names.split(" ", -1)) {
            types.add(new SifterStepType(name));
        }
        return List.copyOf(types);
    }

    private static final class Declarations {
        static final JsonNode ALL = Json.resource(SifterStepType.class, "types.json");
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String description() {
        return Declarations.ALL.path(name).path("description").asText();
    }

    @Override
    public Optional<Example> example() {
        return Optional.ofNullable(Declarations.ALL.path(name).get("example"))
                .map(example -> new Example(
                        Json.write(example.path("settings")),
                        Json.write(example.path("input")),
                        Json.write(example.path("output"))));
    }

    @Override
    public String schema() {
        return Json.write(Declarations.ALL.path(name).path("schema"));
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        Options options = new Options(settings, host);
        return switch (name) {
            case "accumulate" -> List.of(Accumulate.compile(options));
            case "clean" -> List.of(Clean.compile(options));
            case "debug" -> List.of(Debug.compile(options));
            case "distinct" -> List.of(Distinct.compile(options));
            case "dropNull" -> List.of(Clean.dropNull());
            case "fieldParse" -> List.of(TextSteps.fieldParse(options));
            case "fieldProcess" -> List.of(FieldProcess.compile(options));
            case "fieldType" -> List.of(FieldType.compile(options));
            case "filter" -> List.of(CodeSteps.isIn(options) ? CodeSteps.filter(options) : Filter.compile(options));
            case "flatMap" -> List.of(CodeSteps.flatMap(options));
            case "hash" -> List.of(Ids.hash(options));
            case "intervalIntersect" -> List.of(IntervalIntersect.compile(options));
            case "jsonParse" -> List.of(TextSteps.jsonParse(options));
            case "lookup" -> List.of(Lookup.compile(options));
            case "map" -> List.of(CodeSteps.map(options));
            case "objectValidate" -> List.of(SchemaClass.step(options));
            case "project" -> List.of(Project.compile(options));
            case "reduce" -> Reduce.compile(options);
            case "regexReplace" -> List.of(RegexReplace.compile(options));
            case "split" -> List.of(TextSteps.split(options));
            case "uuid" -> List.of(Ids.uuid(options));
            default -> throw new IllegalStateException(name);
        };
    }
}
