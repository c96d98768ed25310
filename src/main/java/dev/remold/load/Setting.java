package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlFault;
import dev.remold.convert.YamlNode;
import dev.remold.convert.YamlNode.Mapping;
import dev.remold.convert.YamlNode.Member;
import dev.remold.convert.YamlNode.Scalar;
import dev.remold.convert.YamlNode.Sequence;
import dev.remold.convert.YamlReader;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node of a rule file with the path that leads to it. Reads itself by a JSON Schema and reports what is wrong. */
public final class Setting {
    public final YamlNode node;
    private final RuleSource source;
    private final List<Object> path;

    /** Shared by all settings of a file. */
    private final List<Diagnostic> mistakes;

    public Setting(RuleSource source, List<Diagnostic> mistakes) {
        this(source.root, source, List.of(), mistakes);
    }

    private Setting(YamlNode node, RuleSource source, List<Object> path, List<Diagnostic> mistakes) {
        this.node = node;
        this.source = source;
        this.path = path;
        this.mistakes = mistakes;
    }

    private Setting child(Object step, YamlNode child) {
        List<Object> longer = new ArrayList<>(path);
        longer.add(step);
        return new Setting(child, source, longer, mistakes);
    }

    /** The setting under a key, unless it is absent or null. */
    public @Nullable Setting get(String key) {
        YamlNode value = node.get(key);
        return value == null || value.isNull() ? null : child(key, value);
    }

    /** The same setting, but what is wrong with it is not reported. */
    Setting unchecked() {
        return new Setting(node, source, path, new ArrayList<>());
    }

    /** The same setting with its keywords spelt as the schema spells them. */
    public Setting respelt(JsonNode schema) {
        YamlNode usual = Keywords.respelt(
                node,
                schema,
                key -> child(key.text(), key)
                        .report(Diagnostic.of("\"" + key.text() + "\" is given twice, as case does not count")
                                .withHelp("remove one")));
        return new Setting(usual, source, path, mistakes);
    }

    /** The same options as a mapping, also when they are left out or given as one word. */
    public Setting expanded(JsonNode schema) {
        return new Setting(Keywords.expanded(node, schema), source, path, mistakes);
    }

    /** Every member of a mapping whose keys are the user's, in the order of the file. */
    public Map<String, Setting> entries() {
        Map<String, Setting> entries = new LinkedHashMap<>();
        if (node instanceof Mapping mapping) {
            mapping.members()
                    .forEach(each ->
                            entries.put(each.key().text(), child(each.key().text(), each.value())));
        } else if (!node.isNull()) {
            report(Diagnostic.of("expected a mapping, found " + found()).withHelp("write \"name: value\""));
        }
        return entries;
    }

    /** Reports a mistake in a key of this mapping, not in its value. */
    public void reportKey(String key, Diagnostic diagnostic) {
        for (Member member : ((Mapping) node).members()) {
            if (member.key().text().equals(key)) {
                child(key, member.key()).report(diagnostic);
            }
        }
    }

    /** How many mistakes the file has shown so far. */
    int mistakes() {
        return mistakes.size();
    }

    public Place place() {
        return source.place(node.start());
    }

    /** Reports a mistake whose setting path starts here. */
    public void report(Diagnostic diagnostic) {
        mistakes.add(locate(diagnostic));
    }

    /** Gives a diagnostic whose setting path starts here its place in the file. */
    public Diagnostic locate(Diagnostic diagnostic) {
        YamlNode at = node;
        for (Object step : diagnostic.setting()) {
            YamlNode inner = step instanceof Integer index
                            && at instanceof Sequence list
                            && index < list.items().size()
                    ? list.items().get(index)
                    : at.get(step.toString());
            if (inner == null) {
                break;
            }
            at = inner;
        }
        return source.locate(diagnostic, at.start(), at.end()).under(path.toArray());
    }

    /** The value in its written form: keys in the schema's order, without nulls and empty lists. */
    public JsonNode read(JsonNode schema) {
        String block = Blocks.referenced(schema);
        if (block != null) {
            return read(Blocks.schema(block));
        }
        if (schema.has("properties")) {
            JsonObject.Builder object = JsonObject.builder();
            List<String> required = Forms.required(schema, unchecked());
            for (Map.Entry<String, Setting> member : members(schema).entrySet()) {
                JsonNode memberSchema = schema.path("properties").path(member.getKey());
                JsonNode value = member.getValue().read(memberSchema);
                if (!(value.isArray() && value.isEmpty() && !required.contains(member.getKey()))) {
                    object.add(member.getKey(), value);
                }
            }
            JsonNode others = schema.path("additionalProperties");
            if (others.isObject() && node instanceof Mapping mapping) {
                for (Member member : mapping.members()) {
                    String key = member.key().text();
                    if (!schema.path("properties").has(key)) {
                        object.put(key, child(key, member.value()).read(others));
                    }
                }
            }
            return object.build();
        }
        if (schema.has("items")) {
            List<JsonNode> values = new ArrayList<>();
            for (Setting item : items()) {
                values.add(item.read(schema.path("items")));
            }
            return JsonArray.copyOf(values);
        }
        boolean asWritten =
                "string".equals(schema.path("type").textValue()) && node instanceof Scalar && !node.isNull();
        int before = mistakes();
        JsonNode value = asWritten ? TextNode.valueOf(((Scalar) node).text()) : typed();
        Diagnostic mistake = mistakes() == before ? ValueCheck.mistake(value, schema) : null;
        if (mistake != null) {
            report(mistake);
        }
        return value;
    }

    /** The value with YAML's types and nothing left out. */
    public JsonNode typed() {
        try {
            return YamlReader.toJson(
                    node, path.isEmpty() || !path.get(path.size() - 1).equals("args"));
        } catch (YamlFault fault) {
            mistakes.add(source.locate(fault.diagnostic(), fault.index(), fault.index())
                    .under(path.toArray()));
            return NullNode.instance;
        }
    }

    public List<Setting> items() {
        List<Setting> items = new ArrayList<>();
        if (node instanceof Sequence list) {
            for (YamlNode item : list.items()) {
                items.add(child(items.size(), item));
            }
        } else {
            report(Diagnostic.of("expected a list, found " + found())
                    .withHelp("start each item with \"- \", or write [a, b]"));
        }
        return items;
    }

    /** The members that the schema knows and that are not null, in its order. Reports unknown and missing keys. */
    public Map<String, Setting> members(JsonNode schema) {
        Map<String, Setting> members = new LinkedHashMap<>();
        List<String> known = List.of(JsonObject.of(schema.path("properties")).names());
        if (!(node instanceof Mapping mapping)) {
            report(Diagnostic.of("expected a mapping, found " + found())
                    .withHelp(known.contains("rules") ? "put the list under \"rules:\"" : keys(known)));
            return members;
        }
        int before = mistakes();
        boolean closed = !schema.path("additionalProperties").asBoolean(true);
        for (Member member : mapping.members()) {
            String key = member.key().text();
            if (closed && !known.contains(key)) {
                child(key, member.key())
                        .report(Diagnostic.of("unknown key \"" + key + "\"")
                                .withHelp(keys(known))
                                .suggesting(key, known));
            }
        }
        List<String> required = Forms.required(schema, this);
        boolean misspelt = mistakes() > before;
        for (String key : known) {
            Setting member = get(key);
            YamlNode written = node.get(key);
            if (written != null
                    && required.contains(key)
                    && takesAnyValue(schema.path("properties").path(key))) {
                member = child(key, written);
            } else if (member == null
                    && required.contains(key)
                    && written instanceof Scalar word
                    && !word.text().isEmpty()
                    && word.typed() == null) {
                // Where text is needed, even a bare null counts as written.
                member = child(key, new Scalar(word.text(), TextNode.valueOf(word.text()), word.start(), word.end()));
            }
            if (member != null) {
                members.put(key, member);
            } else if (required.contains(key) && !misspelt) {
                report(Diagnostic.of("\"" + key + "\" is missing").withHelp(keys(known)));
            }
        }
        return members;
    }

    private static boolean takesAnyValue(JsonNode schema) {
        return !schema.has("type") && !schema.has("$ref");
    }

    private static String keys(List<String> known) {
        return known.isEmpty() ? "there is nothing to set here" : "the keys here are " + String.join(", ", known);
    }

    private String found() {
        return node instanceof Scalar scalar && !node.isNull()
                ? Json.shorten(TextNode.valueOf(scalar.text()), 40)
                : node instanceof Sequence ? "a list" : node instanceof Mapping ? "a mapping" : "nothing";
    }
}
