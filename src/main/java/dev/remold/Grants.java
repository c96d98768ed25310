package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.ColumnFunction;
import dev.remold.spi.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.thisptr.jackson.jq.Function;
import org.jspecify.annotations.Nullable;

/** What an {@link Environment} lets rules see. Its fields are set only on a fresh {@link #copy}. */
final class Grants implements Host {
    Map<String, JsonNode> variables = Map.of();
    Map<String, Optional<String>> environmentVariables = Map.of();
    List<Path> moduleFolders = List.of();
    Map<String, Function> jqFunctions = Map.of();
    Map<String, ColumnFunction> columnFunctions = Map.of();

    @Nullable
    Object manager;

    DataFolders data = DataFolders.NONE;

    Grants copy() {
        Grants copy = new Grants();
        copy.variables = variables;
        copy.environmentVariables = environmentVariables;
        copy.moduleFolders = moduleFolders;
        copy.jqFunctions = jqFunctions;
        copy.columnFunctions = columnFunctions;
        copy.manager = manager;
        copy.data = data;
        return copy;
    }

    @Override
    public Map<String, JsonNode> variables() {
        return variables;
    }

    @Override
    public Map<String, Optional<String>> environmentVariables() {
        return environmentVariables;
    }

    @Override
    public List<Path> moduleFolders() {
        return moduleFolders;
    }

    @Override
    public Map<String, Function> jqFunctions() {
        return jqFunctions;
    }

    @Override
    public Map<String, ColumnFunction> columnFunctions() {
        return columnFunctions;
    }

    @Override
    public @Nullable Object manager() {
        return manager;
    }

    @Override
    public Path file(String name) {
        return data.find(name);
    }
}
