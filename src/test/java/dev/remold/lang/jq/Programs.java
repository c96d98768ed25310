package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs programs on their own, with every output. */
final class Programs {
    record Granted(
            Map<String, JsonNode> variables,
            Map<String, Optional<String>> environmentVariables,
            List<Path> moduleFolders,
            Map<String, net.thisptr.jackson.jq.Function> jqFunctions)
            implements Host {}

    static final Host NOTHING = new Granted(Map.of(), Map.of(), List.of(), Map.of());

    private Programs() {}

    static List<JsonNode> outputs(String program, JsonNode input) {
        return Jq.unplanned(program, NOTHING).apply(input);
    }

    /** The outputs as JSON, with a space between them. */
    static String run(String program, String input) {
        return outputs(program, Json.parse(input)).stream().map(Json::write).collect(Collectors.joining(" "));
    }
}
