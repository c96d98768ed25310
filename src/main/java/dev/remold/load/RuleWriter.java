package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlScalars;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Ordering;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes rules so that they load again as they are. */
public final class RuleWriter {
    /** The keys whose values are the format's own blocks, and so are sorted. What users put elsewhere keeps its order. */
    private static final Set<String> BLOCK_KEYS = Set.of(
            "collections",
            "stream",
            "meta",
            "address",
            "schema",
            "pre",
            "bucket",
            "post",
            "treatment",
            "names",
            "values",
            "transon",
            "expressions",
            "rules");

    private RuleWriter() {}

    /** The written form, or a {@link RuleException} when a converter has no name. */
    public static JsonNode toTree(RuleTree rules) {
        checkNamed(rules);
        return rules.json();
    }

    private static void checkNamed(RuleTree rules) {
        if (rules instanceof RuleTree.Block block) {
            block.parts().values().forEach(RuleWriter::checkNamed);
        } else if (rules instanceof RuleTree.Items list) {
            list.items().forEach(RuleWriter::checkNamed);
        } else if (rules instanceof RuleTree.Leaf rule && rule.unnamed() != null) {
            throw new RuleException(
                    Diagnostic.of("the " + rule.title() + " has no name, so the rules cannot be saved")
                            .withHelp(
                                    "register it with Environment.withConverter(name, converter), and add the rule by that name"));
        }
    }

    public static String toYaml(RuleTree rules) {
        return write(node(toTree(rules), true, false));
    }

    /** Any tree, with its keys in their order. */
    public static String toYaml(JsonNode tree) {
        return write(node(tree, false, false));
    }

    private static String write(Node document) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        StringWriter text = new StringWriter();
        new Yaml(options).serialize(document, text);
        return text.toString();
    }

    private static Node node(JsonNode value, boolean sorted, boolean inArgs) {
        if (value.isArray()) {
            List<Node> items = JsonArray.of(value).asList().stream()
                    .map(item -> node(item, sorted, inArgs))
                    .toList();
            return new SequenceNode(Tag.SEQ, items, FlowStyle.BLOCK);
        }
        if (!value.isObject()) {
            return scalar(value);
        }
        JsonObject object = JsonObject.of(value);
        List<NodeTuple> members = new ArrayList<>();
        for (String key : sorted ? Ordering.sortedNames(object) : object.names()) {
            JsonNode member = object.path(key);
            boolean isCases =
                    !inArgs && key.equals("cases") && object.path("$").asText().equals("switch") && arePairs(member);
            members.add(new NodeTuple(
                    scalar(TextNode.valueOf(key)),
                    isCases
                            ? cases(member)
                            : node(
                                    member,
                                    sorted
                                            && BLOCK_KEYS.contains(key)
                                            && !object.has("type")
                                            && !object.has(TransformStepType.TYPE),
                                    inArgs || (sorted && key.equals("args")))));
        }
        return new MappingNode(Tag.MAP, members, FlowStyle.BLOCK);
    }

    /** Whether a switch's cases are pairs that the loader would make of a mapping. */
    private static boolean arePairs(JsonNode cases) {
        List<JsonNode> pairs = cases.isArray() ? JsonArray.of(cases).asList() : List.of();
        return pairs.stream()
                        .allMatch(pair -> pair.isArray()
                                && pair.size() == 2
                                && pair.get(0).isValueNode())
                && pairs.stream().anyMatch(pair -> !pair.get(0).isTextual())
                && pairs.stream()
                                .map(pair -> Json.write(pair.get(0)))
                                .distinct()
                                .count()
                        == pairs.size();
    }

    private static Node cases(JsonNode pairs) {
        return new MappingNode(
                Tag.MAP,
                JsonArray.of(pairs).asList().stream()
                        .map(pair -> new NodeTuple(scalar(pair.get(0)), node(pair.get(1), false, false)))
                        .toList(),
                FlowStyle.BLOCK);
    }

    private static Node scalar(JsonNode value) {
        if (value.isTextual()) {
            return new ScalarNode(Tag.STR, value.textValue(), null, null, style(value.textValue()));
        }
        String text = Json.write(value);
        if (value.isFloatingPointNumber()) {
            // YAML 1.1 needs the point, and a sign in the exponent.
            text = text.replaceFirst("^(-?\\d+)(?=[eE])", "$1.0").replaceFirst("([eE])(?=\\d)", "$1+");
        }
        Tag tag = value.isNull()
                ? Tag.NULL
                : value.isBoolean() ? Tag.BOOL : value.isIntegralNumber() ? Tag.INT : Tag.FLOAT;
        return new ScalarNode(tag, text, null, null, ScalarStyle.PLAIN);
    }

    private static ScalarStyle style(String text) {
        if (text.chars()
                .anyMatch(c -> c != '\n' && (Character.isISOControl(c) || c == 0x2028 || c == 0x2029 || c == 0xFEFF))) {
            return ScalarStyle.DOUBLE_QUOTED;
        }
        if (text.contains("\n")) {
            return Character.isWhitespace(text.charAt(0)) ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.LITERAL;
        }
        return YamlScalars.isText(text) ? ScalarStyle.PLAIN : ScalarStyle.SINGLE_QUOTED;
    }
}
