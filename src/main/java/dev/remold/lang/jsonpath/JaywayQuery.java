package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.lang.jsonpath.JaywayPath.Argument;
import dev.remold.lang.jsonpath.JaywayPath.Call;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A path that Jayway has compiled, and the function that ends it. */
final class JaywayQuery implements Step.Whole {
    private final JaywayPath path;
    private final JsonPath compiled;
    private final boolean definite;
    private final List<UnaryOperator<JsonNode>> arguments = new ArrayList<>();

    JaywayQuery(JaywayPath path) {
        this.path = path;
        this.definite = path.isDefinite();
        try {
            this.compiled = JsonPath.compile(path.spelt('$'));
        } catch (InvalidPathException e) {
            throw new RuleException("Jayway cannot read this path: " + e.getMessage());
        }
        for (Argument argument :
                path.function() == null ? List.<Argument>of() : path.function().arguments()) {
            arguments.add(
                    argument.path() == null
                            ? root -> argument.constant()
                            : new JaywayQuery(argument.path())::applyToDocument);
        }
    }

    @Override
    public JsonNode applyToDocument(JsonNode document) {
        JsonNode found = read(document);
        Call call = path.function();
        if (call == null) {
            return found;
        }
        List<JsonNode> values = new ArrayList<>();
        for (UnaryOperator<JsonNode> argument : arguments) {
            values.add(argument.apply(document));
        }
        if (definite) {
            return JaywayFunctions.apply(call, found, values);
        }
        if (path.startsWithDescent()) {
            return JaywayFunctions.applyToAll(call, Selector.children(found), values);
        }
        JsonNode[] results = JsonArray.of(found).toArray();
        for (int i = 0; i < results.length; i++) {
            results[i] = JaywayFunctions.apply(call, results[i], values);
        }
        return JsonArray.wrap(results);
    }

    private JsonNode read(JsonNode document) {
        if (path.parts().isEmpty()) {
            return document;
        }
        try {
            Object found = compiled.read(document, NodeProvider.CONFIGURATION);
            return JaywayValues.toNode(found);
        } catch (InvalidPathException leadsNowhere) {
            return definite ? NullNode.instance : JsonArray.empty();
        } catch (DataException e) {
            throw e;
        } catch (RuntimeException e) {
            // Jayway reports an operand of the wrong type with whichever exception comes of using it.
            throw new DataException(
                    Diagnostic.of("a filter met a value that does not suit it, such as an object for \"empty\" or no"
                                    + " numbers for sum(), in " + Json.describe(document))
                            .withHelp("put a condition before it that rules such values out, joined by &&"),
                    e);
        }
    }

    @Override
    public String describe() {
        return path.describe();
    }
}
