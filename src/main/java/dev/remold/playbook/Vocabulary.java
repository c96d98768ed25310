package dev.remold.playbook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.load.Registry;
import dev.remold.load.TransformStepType;
import dev.remold.spi.StepType;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The words of the format, and the JSON Schema of what each takes. */
final class Vocabulary {
    private static final JsonNode FORMAT = Json.resource(Vocabulary.class, "format.json");

    /** The drivers that read one file, and so may be nested in a {@code glob}. */
    private static final List<String> FILE_DRIVERS =
            List.of("json", "table", "xml", "sqlite", "sqldump", "avro", "transpose");

    /** What may stand beside a driver or a step. */
    static final List<String> NOTES = List.of("docs", "description");

    private Vocabulary() {}

    static JsonNode playbook() {
        return FORMAT.path("playbook");
    }

    static JsonNode parameter() {
        return FORMAT.path("parameter");
    }

    /** The driver that a word of either generation stands for. */
    static String driver(String word) {
        return word.endsWith("Load") ? word.substring(0, word.length() - "Load".length()) : word;
    }

    static boolean readsFile(String word) {
        return FILE_DRIVERS.contains(driver(word));
    }

    /** The schemas of the input drivers, under both generations' words. */
    static JsonObject inputs() {
        JsonObject drivers = JsonObject.of(FORMAT.path("input"));
        JsonObject glob = JsonObject.of(drivers.path("glob"));
        JsonObject options = JsonObject.of(glob.path("properties"));
        for (String name : FILE_DRIVERS) {
            JsonObject driver = JsonObject.of(drivers.path(name));
            JsonNode nested = driver.with(
                    "properties",
                    JsonObject.of(driver.path("properties")).without("path").without("input"));
            drivers = drivers.with(name + "Load", driver);
            options = options.with(name, nested).with(name + "Load", nested);
        }
        return drivers.with("glob", glob.with("properties", options));
    }

    static JsonObject outputs() {
        JsonObject drivers = JsonObject.of(FORMAT.path("output"));
        return drivers.with("tableWrite", drivers.path("table"));
    }

    /** The steps that only a playbook has, as they need its graph or its output directory. */
    static JsonObject ownSteps() {
        return JsonObject.of(FORMAT.path("step"));
    }

    static List<String> stepNames(List<StepType> types) {
        Set<String> names = new TreeSet<>(List.of(ownSteps().names()));
        types.forEach(type -> names.add(type.name()));
        return List.copyOf(names);
    }

    static JsonNode step(String name, Registry registry) {
        JsonNode own = ownSteps().get(name);
        if (own != null) {
            return own;
        }
        StepType type = requireNonNull(registry.stepType(name));
        // A plug-in's transform checks its settings itself, by all of JSON Schema.
        return Json.parse(type instanceof TransformStepType ? "{\"type\": \"object\"}" : type.schema());
    }
}
