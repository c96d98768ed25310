package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.lang.template.Template;
import dev.remold.spi.DataException;
import dev.remold.spi.Host;
import dev.remold.spi.Step;
import dev.remold.step.sifter.ObjectStep;
import dev.remold.step.sifter.SchemaClass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the vertices and edges of records, by the {@code links} of their schema. */
final class GraphSteps {
    /** Edge ids are those of Sifter, so that graphs from both can be merged. */
    private static final String EDGE_IDS = """
            {"field": "_id", "value": "{{row._to}}-{{row._from}}-{{row._label}}", "namespace": "caliper-idp.org"}""";

    private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

    private final SchemaClass kind;
    private final boolean cleans;
    private final boolean isSecondGeneration;
    private final boolean flat;
    private final List<Link> links = new ArrayList<>();
    private final List<String> fields = new ArrayList<>();

    /** @param type what the target must start with, or null for anything */
    private record Link(
            String label,
            String reverse,
            List<String> pointer,
            @Nullable String type) {}

    GraphSteps(Entry entry, Host host) {
        kind = SchemaClass.find(entry.options(), host);
        cleans = entry.options().path("clean").booleanValue();
        isSecondGeneration = entry.kind().equals("graph");
        flat = isSecondGeneration || entry.options().path("flat").booleanValue();
        kind.schema().path("properties").fieldNames().forEachRemaining(fields::add);
        for (JsonNode link : kind.schema().path("links")) {
            add(link);
        }
    }

    private void add(JsonNode link) {
        String label = link.path("rel").asText();
        String pointer = link.path("templatePointers").path("id").asText();
        String match = link.path("targetHints").path("regex_match").path(0).textValue();
        if (!isSecondGeneration) {
            fields.remove(label);
        }
        if (pointer.startsWith("/") && (match == null || match.endsWith("/*"))) {
            links.add(new Link(
                    label,
                    link.path("targetHints").path("backref").path(0).asText(""),
                    Stream.of(pointer.substring(1).split("/", -1))
                            .map(token -> token.replace("~1", "/").replace("~0", "~"))
                            .toList(),
                    match == null ? null : match.substring(0, match.length() - 1)));
        }
    }

    static Step nothing() {
        return new ObjectStep("passes nothing on", false, (record, output) -> {});
    }

    /** The options of the {@code uuid} step that gives edges their ids, or null when they have none. */
    @Nullable
    JsonNode edgeIds() {
        return isSecondGeneration ? Json.parse(EDGE_IDS) : null;
    }

    Step validation() {
        return new ObjectStep("checks each " + kind.title(), false, (record, output) -> {
            if (!record.path("id").isTextual()) {
                throw new DataException("a vertex needs a string \"id\"", "set one in an earlier step");
            }
            if (!cleans) {
                kind.validate(record);
                output.emit(record);
                return;
            }
            JsonNode pruned = kind.pruneAndValidate(record, output);
            output.emit(JsonObject.of(pruned).with("id", record.path("id")));
        });
    }

    Step vertices() {
        JsonNode label = TextNode.valueOf(kind.title());
        Set<String> used = new HashSet<>(fields);
        used.add("id");
        links.forEach(link -> used.add(link.pointer().get(0)));
        return new ObjectStep("makes its vertex", false, (record, output) -> {
            JsonObject.Builder data = JsonObject.builder();
            for (String field : fields) {
                if (record.has(field)) {
                    data.add(field, record.path(field));
                }
            }
            JsonObject members = JsonObject.of(record);
            for (int i = 0; i < members.size(); i++) {
                if (!used.contains(members.name(i))) {
                    output.pruned(members.name(i));
                }
            }
            output.emit(
                    flat
                            ? data.put("_id", record.path("id"))
                                    .put("_label", label)
                                    .build()
                            : JsonObject.builder()
                                    .add("gid", record.path("id"))
                                    .add("label", label)
                                    .add("data", data.build())
                                    .build());
        });
    }

    Step edges() {
        return new ObjectStep("makes its edges", false, (record, output) -> {
            String id = record.path("id").asText();
            for (Link link : links) {
                follow(record, link.pointer(), value -> {
                    String target = target(Template.text(value), link);
                    if (!target.isEmpty()) {
                        output.emit(edge(id, target, link.label()));
                        if (!link.reverse().isEmpty()) {
                            output.emit(edge(target, id, link.reverse()));
                        }
                    }
                });
            }
        });
    }

    private static void follow(JsonNode value, List<String> pointer, Consumer<JsonNode> found) {
        if (pointer.isEmpty()) {
            if (value.isTextual() || value.isNumber()) {
                found.accept(value);
            }
            return;
        }
        String token = pointer.get(0);
        List<String> rest = pointer.subList(1, pointer.size());
        if (!value.isArray()) {
            follow(value.path(token), rest, found);
        } else if (token.equals("-")) {
            value.forEach(item -> follow(item, rest, found));
        } else if (INDEX.matcher(token).matches()) {
            follow(value.path(Integer.parseInt(token)), rest, found);
        }
    }

    /** The id in {@code Type/id}, or nothing when the link is for another type. */
    private static String target(String reference, Link link) {
        int slash = reference.indexOf('/');
        boolean fits = link.type() == null
                || reference.startsWith(link.type())
                || (link.type().equals("Resource/") && slash >= 0);
        return fits ? reference.substring(slash + 1) : "";
    }

    private JsonNode edge(String from, String to, String label) {
        String prefix = flat ? "_" : "";
        JsonObject.Builder edge = JsonObject.builder()
                .add(prefix + "from", TextNode.valueOf(from))
                .add(prefix + "to", TextNode.valueOf(to))
                .add(prefix + "label", TextNode.valueOf(label));
        return (flat ? edge : edge.add("data", JsonObject.empty())).build();
    }
}
