/**
 * JSON values: scanning, lazy nodes, persistent containers, writing, numbers, ordering and pointers.
 *
 * <p>Every value is a Jackson {@code JsonNode} that nobody changes. It may be a caller's plain node or one of this
 * package's, so compare with {@link dev.remold.json.Ordering} and never with {@code equals}, and reach the members of a
 * container through {@link dev.remold.json.JsonObject#of} and {@link dev.remold.json.JsonArray#of}.
 */
package dev.remold.json;
