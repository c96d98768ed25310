package dev.remold.spi;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the program that loads the rules lets them see. A rule reaches nothing else. */
public interface Host {
    /** jq variables, by name without the {@code $}. */
    Map<String, JsonNode> variables();

    /** The environment variables that are let in; empty for one that is let in but not set. */
    Map<String, Optional<String>> environmentVariables();

    /** The folders that jq's {@code import} and {@code include} may read. */
    List<Path> moduleFolders();

    /** Functions written for jackson-jq, by {@code name/arity}. */
    Map<String, net.thisptr.jackson.jq.Function> jqFunctions();
}
