package dev.remold.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.ReadOnly;
import dev.remold.json.Trees;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.Message;
import dev.remold.spi.RuleException;
import dev.remold.spi.Severity;
import dev.remold.spi.Step;
import dev.remold.spi.StepType;
import dev.remold.spi.Transform;
import dev.remold.spi.TransformType;
import dev.remold.step.ConfiguredTransform;
import dev.remold.step.MarkerLog;
import dev.remold.step.Plugins;
import dev.remold.step.StreamGlob;
import dev.remold.step.StreamName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A user's {@link TransformType} in the registry: takes a rule through aliases, schema, clean and construction. */
public record TransformStepType(TransformType type) implements StepType {
    static final String TYPE = "transform_type";
    static final String NAME = "transform_name";
    static final String STREAMS = "filter_stream";

    @Override
    public String name() {
        return type.name();
    }

    @Override
    public String description() {
        return type.description();
    }

    @Override
    public String schema() {
        return Json.write(ruleSchema());
    }

    /** The type's own keys, its aliases, and those that all transforms have. */
    JsonObject ruleSchema() {
        JsonObject own = ownSchema().json;
        JsonObject.Builder properties = JsonObject.builder().putAll(JsonObject.of(own.path("properties")));
        aliases()
                .forEach((alias, key) -> properties.put(
                        alias,
                        JsonObject.of(own.path("properties").path(key))
                                .without("default")
                                .with("description", TextNode.valueOf("Another spelling of " + key + "."))));
        return own.with("properties", properties.putAll(commonKeys()).build());
    }

    private static JsonObject commonKeys() {
        return JsonObject.of(Blocks.schema("transformRule").path("properties"));
    }

    private TransformSchema ownSchema() {
        return Plugins.call(
                "the schema of " + name(),
                () -> new TransformSchema(Json.parse(type.schema()), List.of(TYPE, NAME, STREAMS)));
    }

    private Map<String, String> aliases() {
        return Plugins.call(name(), () -> new TreeMap<>(type.aliases()));
    }

    @Override
    public List<Step> compile(JsonNode settings, Host host) {
        return List.of(compile(JsonObject.of(settings), root(JsonObject.empty(), host), warning -> {}));
    }

    /** The root settings that transforms see: the file's, and over them the host's variables. */
    static JsonNode root(JsonObject fileSettings, Host host) {
        JsonObject.Builder root = JsonObject.builder().putAll(fileSettings);
        host.variables().forEach(root::put);
        return ReadOnly.of(root.build());
    }

    /** Compiles a rule without its type, or throws a {@link RuleException}. Paths lead to the keys as written. */
    Step compile(JsonObject rule, JsonNode root, Consumer<Diagnostic> warnings) {
        List<Diagnostic> mistakes = new ArrayList<>();
        Map<String, String> spellings = new HashMap<>();
        JsonObject own = rule.without(NAME).without(STREAMS);
        for (Map.Entry<String, String> alias : aliases().entrySet()) {
            String key = alias.getValue();
            if (own.has(alias.getKey()) && own.has(key)) {
                throw new RuleException(Diagnostic.of("\"" + alias.getKey() + "\" and \"" + key + "\" are one setting")
                        .withHelp("remove one of them")
                        .under(alias.getKey()));
            }
            if (own.has(alias.getKey())) {
                own = own.withName(own.indexOf(alias.getKey()), key);
                spellings.put(key, alias.getKey());
                warnings.accept(Diagnostic.of("\"" + alias.getKey() + "\" is read as \"" + key + "\"")
                        .withHelp("write " + key)
                        .under(alias.getKey()));
            }
        }
        TransformSchema schema = ownSchema();
        own = JsonObject.of(SchemaDefaults.fill(own, schema.json));
        schema.mistakes(own).forEach(mistake -> mistakes.add(respelt(mistake, spellings)));
        JsonNode globs = rule.has(STREAMS) ? rule.path(STREAMS) : JsonArray.wrap(TextNode.valueOf("*"));
        List<StreamGlob> streams = streams(globs, mistakes);
        stopAt(mistakes);

        String label = rule.path(NAME).asText(name());
        ObjectNode config = own.deepCopy();
        config.put(TYPE, name()).put(NAME, label).set(STREAMS, Trees.plain(globs));
        for (Message message : Plugins.call(name(), () -> List.copyOf(type.clean(config, root)))) {
            Diagnostic said =
                    respelt(Diagnostic.of(message.text()).under(message.path().toArray()), spellings);
            if (message.severity() == Severity.ERROR) {
                mistakes.add(said);
            } else {
                warnings.accept(said);
            }
        }
        stopAt(mistakes);

        Transform code = Plugins.call(name(), () -> type.create(config, root));
        return new ConfiguredTransform(label, code, Plugins.call(name(), type::batching), streams)
                .on(StreamName.NONE, new MarkerLog(label, StreamName.NONE, MarkerLog::toSystemLog))
                .step();
    }

    private static List<StreamGlob> streams(JsonNode globs, List<Diagnostic> mistakes) {
        List<StreamGlob> streams = new ArrayList<>();
        for (int i = 0; i < globs.size(); i++) {
            try {
                streams.add(StreamGlob.parse(globs.path(i).asText()));
            } catch (RuleException e) {
                mistakes.add(e.diagnostic().under(STREAMS, i));
            }
        }
        if (globs.isEmpty()) {
            mistakes.add(Diagnostic.of("this selects no stream")
                    .withHelp("remove " + STREAMS + " to select all, or disable the rule")
                    .under(STREAMS));
        }
        return List.copyOf(streams);
    }

    private static Diagnostic respelt(Diagnostic diagnostic, Map<String, String> spellings) {
        Object[] path = diagnostic.setting().toArray();
        if (path.length == 0 || !spellings.containsKey(path[0].toString())) {
            return diagnostic;
        }
        path[0] = requireNonNull(spellings.get(path[0].toString()));
        return Diagnostic.of(diagnostic.message()).withHelp(diagnostic.help()).under(path);
    }

    private static void stopAt(List<Diagnostic> mistakes) {
        if (!mistakes.isEmpty()) {
            throw new RuleException(mistakes);
        }
    }
}
