package dev.remold.bench;

import com.bazaarvoice.jolt.Chainr;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.schibsted.spt.data.jslt.Expression;
import com.schibsted.spt.data.jslt.Parser;
import dev.remold.BucketTransformation;
import dev.remold.CollectionTransformation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;

/**
 * A compiled job.
 *
 * @param treeType the kind of tree that the engine works on
 */
record Engine(Class<?> treeType, Call<Object> onTree, Call<byte[]> onBytes) {
    static final ObjectMapper MAPPER = new ObjectMapper();

    interface Call<T> {
        T apply(T input) throws IOException;
    }

    /** @param many whether the input is an array of records */
    static Engine of(String name, Job job, boolean many) throws IOException {
        return switch (name) {
            case "remold" -> remold(BucketTransformation.fromYaml(job.bucket()), many);
            case "jackson-jq" -> jacksonJq(many ? "map(" + job.jq() + ")" : job.jq());
            case "jslt" -> jslt(Parser.compileString(many ? "[for (.) " + job.jslt() + "]" : job.jslt()));
            case "jolt" -> jolt(job.jolt(), many);
            default -> throw new IllegalArgumentException("no engine is named " + name);
        };
    }

    private static Engine remold(BucketTransformation bucket, boolean many) {
        CollectionTransformation collection = bucket.asCollection();
        return many
                ? new Engine(JsonNode.class, tree -> collection.apply((JsonNode) tree), collection::applyToJson)
                : new Engine(JsonNode.class, tree -> bucket.apply((JsonNode) tree), bucket::applyToJson);
    }

    private static Engine jacksonJq(String program) throws IOException {
        Scope scope = Scope.newEmptyScope();
        BuiltinFunctionLoader.getInstance().loadFunctions(Versions.JQ_1_7, scope);
        JsonQuery query = JsonQuery.compile(program, Versions.JQ_1_7);
        return throughJackson(JsonNode.class, tree -> {
            List<JsonNode> outputs = new ArrayList<>(1);
            query.apply(scope, (JsonNode) tree, outputs::add);
            return outputs.get(0);
        });
    }

    private static Engine jslt(Expression expression) {
        return throughJackson(JsonNode.class, tree -> expression.apply((JsonNode) tree));
    }

    /** Only a shift leaves Jolt's input as it was. For the other operations, a caller's tree must be copied first. */
    private static Engine jolt(String spec, boolean many) throws IOException {
        Chainr chain = Chainr.fromSpec(MAPPER.readValue(spec, Object.class));
        boolean changesInput =
                MAPPER.readTree(spec).findValuesAsText("operation").stream().anyMatch(name -> !name.equals("shift"));
        Engine inPlace = throughJackson(
                Object.class,
                tree -> many ? ((List<?>) tree).stream().map(chain::transform).toList() : chain.transform(tree));
        return changesInput
                ? new Engine(Object.class, tree -> inPlace.onTree.apply(copy(tree)), inPlace.onBytes)
                : inPlace;
    }

    private static Object copy(Object tree) {
        if (tree instanceof Map<?, ?> object) {
            Map<Object, Object> members = new LinkedHashMap<>();
            object.forEach((name, value) -> members.put(name, copy(value)));
            return members;
        }
        if (tree instanceof List<?> array) {
            List<Object> elements = new ArrayList<>(array);
            elements.replaceAll(Engine::copy);
            return elements;
        }
        return tree;
    }

    private static Engine throughJackson(Class<?> treeType, Call<Object> onTree) {
        return new Engine(
                treeType, onTree, bytes -> MAPPER.writeValueAsBytes(onTree.apply(MAPPER.readValue(bytes, treeType))));
    }
}
