package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the program that loads the rules lets them see. A rule reaches nothing else. */
public interface Host {
    /** The host's variables, by name without jq's {@code $}. */
    Map<String, JsonNode> variables();

    /** The environment variables that are let in; empty for one that is let in but not set. */
    Map<String, Optional<String>> environmentVariables();

    /** The folders that jq's {@code import} and {@code include} may read. */
    List<Path> moduleFolders();

    /** Functions written for jackson-jq, by {@code name/arity}. */
    Map<String, net.thisptr.jackson.jq.Function> jqFunctions();

    /** What templates see as {@code params} and {@code config}. */
    default Map<String, String> parameters() {
        return Map.of();
    }

    /**
     * Finds a file or folder that a rule names, such as a lookup table. A relative name starts at the rules' folder.
     *
     * @throws RuleException when the rules may not read it
     */
    default Path file(String name) {
        throw new RuleException("these rules may read no file, but name " + name);
    }

    /**
     * The records of a playbook's input or pipeline, or empty when it has none of that name. A step asks when it is
     * compiled. It iterates once, at its first record, and may wait there for the stream's end. It keeps no record.
     */
    default Optional<Iterable<JsonNode>> stream(String name) {
        return Optional.empty();
    }

    /** The functions that column tables may call, by name. */
    default Map<String, ColumnFunction> columnFunctions() {
        return Map.of();
    }

    /** What those functions get as their parameter {@code manager}. */
    default @Nullable Object manager() {
        return null;
    }
}
