package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a step of a playbook sees beside what the program that runs it grants.
 *
 * @param streams the streams that are wired to this step
 */
record PlaybookHost(Host outer, Map<String, String> parameters, Path folder, Map<String, Iterable<JsonNode>> streams)
        implements Host {
    @Override
    public Path file(String name) {
        return Locations.file(folder, name);
    }

    @Override
    public Optional<Iterable<JsonNode>> stream(String name) {
        return Optional.ofNullable(streams.get(name));
    }

    @Override
    public Map<String, JsonNode> variables() {
        return outer.variables();
    }

    @Override
    public Map<String, Optional<String>> environmentVariables() {
        return outer.environmentVariables();
    }

    @Override
    public List<Path> moduleFolders() {
        return outer.moduleFolders();
    }

    @Override
    public Map<String, net.thisptr.jackson.jq.Function> jqFunctions() {
        return outer.jqFunctions();
    }

    @Override
    public Map<String, ColumnFunction> columnFunctions() {
        return outer.columnFunctions();
    }

    @Override
    public @Nullable Object manager() {
        return outer.manager();
    }
}
