package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.TypeRef;
import com.jayway.jsonpath.spi.json.AbstractJsonProvider;
import com.jayway.jsonpath.spi.mapper.MappingProvider;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets Jayway read our nodes. The lists and maps in which it collects results are left to the superclass. */
final class NodeProvider extends AbstractJsonProvider implements MappingProvider {
    private static final NodeProvider INSTANCE = new NodeProvider();

    static final Configuration CONFIGURATION = Configuration.builder()
            .jsonProvider(INSTANCE)
            .mappingProvider(INSTANCE)
            .build();

    private NodeProvider() {}

    @Override
    public boolean isArray(Object value) {
        return value instanceof JsonNode node ? node.isArray() : super.isArray(value);
    }

    @Override
    public boolean isMap(Object value) {
        return value instanceof JsonNode node ? node.isObject() : super.isMap(value);
    }

    @Override
    public int length(Object container) {
        return container instanceof JsonNode node ? node.size() : super.length(container);
    }

    @Override
    public @Nullable Object getArrayIndex(Object array, int index) {
        return array instanceof JsonNode node
                ? JaywayValues.toJayway(node.get(Objects.checkIndex(index, node.size())))
                : super.getArrayIndex(array, index);
    }

    @Override
    public @Nullable Object getMapValue(Object object, String key) {
        JsonNode member = JaywayValues.toNode(object).get(key);
        return member == null ? UNDEFINED : JaywayValues.toJayway(member);
    }

    @Override
    public Collection<String> getPropertyKeys(Object object) {
        return Arrays.asList(JsonObject.of(JaywayValues.toNode(object)).names());
    }

    @Override
    public Iterable<?> toIterable(Object array) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0, size = length(array); i < size; i++) {
            elements.add(getArrayIndex(array, i));
        }
        return elements;
    }

    @Override
    public Object createArray() {
        return new ArrayList<>();
    }

    @Override
    public Object createMap() {
        return new LinkedHashMap<>();
    }

    @Override
    public Object parse(String json) {
        return Json.parse(json);
    }

    @Override
    public Object parse(InputStream json, String charset) {
        throw new UnsupportedOperationException("Jayway is given nodes, never streams");
    }

    @Override
    public String toJson(Object value) {
        return Json.write(JaywayValues.toNode(value));
    }

    @Override
    public <T> T map(Object container, Class<T> listOrMap, Configuration configuration) {
        return listOrMap.cast(JaywayValues.toOperand(JaywayValues.toNode(container)));
    }

    @Override
    public <T> T map(Object container, TypeRef<T> type, Configuration configuration) {
        throw new UnsupportedOperationException("results stay nodes");
    }
}
