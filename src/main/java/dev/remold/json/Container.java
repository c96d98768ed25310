package dev.remold.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.node.BaseJsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** What this package's read-only objects and arrays share: the parts of Jackson's interface that are rarely used. */
abstract class Container extends BaseJsonNode {
    private static final long serialVersionUID = 1;

    @Override
    public final boolean isArray() {
        return this instanceof LazyArray || this instanceof JsonArray;
    }

    @Override
    public final boolean isObject() {
        return !isArray();
    }

    @Override
    public JsonToken asToken() {
        return isObject() ? JsonToken.START_OBJECT : JsonToken.START_ARRAY;
    }

    @Override
    public String asText() {
        return "";
    }

    @Override
    public @Nullable JsonNode get(int index) {
        return null;
    }

    @Override
    public JsonNode path(String name) {
        return Objects.requireNonNullElse(get(name), MissingNode.getInstance());
    }

    @Override
    public JsonNode path(int index) {
        return Objects.requireNonNullElse(get(index), MissingNode.getInstance());
    }

    @Override
    public JsonNode required(String name) {
        return has(name) ? path(name) : super.required(name);
    }

    @Override
    public JsonNode required(int index) {
        return has(index) ? path(index) : super.required(index);
    }

    @Override
    public Optional<JsonNode> optional(String name) {
        return Optional.ofNullable(get(name));
    }

    @Override
    public Optional<JsonNode> optional(int index) {
        return Optional.ofNullable(get(index));
    }

    @Override
    protected @Nullable JsonNode _at(JsonPointer pointer) {
        return isObject() ? get(pointer.getMatchingProperty()) : get(pointer.getMatchingIndex());
    }

    @Override
    public Iterator<JsonNode> elements() {
        return (isObject() ? JsonObject.of(this).valueArray() : JsonArray.of(this))
                .asList()
                .iterator();
    }

    @Override
    public Iterator<String> fieldNames() {
        return properties().stream().map(Map.Entry::getKey).iterator();
    }

    @Override
    @SuppressWarnings("deprecation") // Libraries still call it.
    public Iterator<Map.Entry<String, JsonNode>> fields() {
        return properties().iterator();
    }

    @Override
    public Set<Map.Entry<String, JsonNode>> properties() {
        Map<String, JsonNode> members = new LinkedHashMap<>();
        if (isObject()) {
            JsonObject object = JsonObject.of(this);
            for (int i = 0; i < object.size(); i++) {
                members.put(object.name(i), object.value(i));
            }
        }
        return members.entrySet();
    }

    @Override
    public Stream<JsonNode> valueStream() {
        return StreamSupport.stream(spliterator(), false);
    }

    @Override
    public Stream<Map.Entry<String, JsonNode>> propertyStream() {
        return properties().stream();
    }

    @Override
    public void forEachEntry(BiConsumer<? super String, ? super JsonNode> action) {
        properties().forEach(member -> action.accept(member.getKey(), member.getValue()));
    }

    /** A plain {@code ObjectNode} or {@code ArrayNode}, which may be changed. */
    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T extends JsonNode> T deepCopy() {
        return (T) Trees.plain(this);
    }

    @Override
    public JsonNode findValue(String name) {
        return Trees.plain(this).findValue(name);
    }

    @Override
    public JsonNode findParent(String name) {
        return Trees.plain(this).findParent(name);
    }

    @Override
    public List<JsonNode> findValues(String name, List<JsonNode> found) {
        return Trees.plain(this).findValues(name, found);
    }

    @Override
    public List<String> findValuesAsText(String name, List<String> found) {
        return Trees.plain(this).findValuesAsText(name, found);
    }

    @Override
    public List<JsonNode> findParents(String name, List<JsonNode> found) {
        return Trees.plain(this).findParents(name, found);
    }

    @Override
    public void serialize(JsonGenerator generator, SerializerProvider provider) throws IOException {
        Trees.plain(this).serialize(generator, provider);
    }

    @Override
    public void serializeWithType(JsonGenerator generator, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        Trees.plain(this).serializeWithType(generator, provider, types);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonNode node && Ordering.equal(this, node);
    }

    @Override
    public int hashCode() {
        return Ordering.hash(this);
    }

    @Override
    public String toString() {
        return Json.write(this);
    }
}
