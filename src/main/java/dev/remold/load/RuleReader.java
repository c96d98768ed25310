package dev.remold.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlNode;
import dev.remold.json.JsonObject;
import dev.remold.load.RuleTree.Block;
import dev.remold.load.RuleTree.Items;
import dev.remold.load.RuleTree.Leaf;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import dev.remold.step.StreamStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of a rule file, and reports all of its mistakes at once. */
public final class RuleReader {
    private static final List<String> FILE_KINDS = List.of("bucket", "collection", "project");

    private final RuleCompiler compiler;
    private final Registry registry;

    /** The root settings of the blocks around what is being read. */
    private final JsonObject settings;

    private RuleReader(Registry registry, JsonObject settings) {
        this.registry = registry;
        this.settings = settings;
        this.compiler = new RuleCompiler(registry);
    }

    /**
     * Reads and compiles rules.
     *
     * @param kind the name of a block in {@code blocks.json}, or null to let {@code meta.type} say
     * @throws RuleException with every mistake, in the order of the file
     */
    public static RuleTree read(RuleSource source, @Nullable String kind, Registry registry) {
        return read(source, kind, registry, JsonObject.empty());
    }

    static RuleTree read(RuleSource source, @Nullable String kind, Registry registry, JsonObject settings) {
        List<Diagnostic> mistakes = new ArrayList<>();
        Setting root = new Setting(source, mistakes);
        String actual = kind == null ? declaredKind(root) : kind;
        RuleTree rules;
        try {
            rules = actual == null ? null : new RuleReader(registry, settings).read(root, actual);
        } catch (StackOverflowError e) {
            throw source.tooDeep();
        }
        if (rules == null || !mistakes.isEmpty()) {
            throw inOrder(mistakes);
        }
        return rules;
    }

    /** The mistakes in the order of the file. */
    public static RuleException inOrder(List<Diagnostic> mistakes) {
        return new RuleException(mistakes.stream()
                .sorted(Comparator.comparingLong(
                                (Diagnostic each) -> each.place().line())
                        .thenComparingLong(each -> each.place().column()))
                .toList());
    }

    private static @Nullable String declaredKind(Setting root) {
        Setting meta = root.get("meta");
        Setting type = meta == null ? null : meta.get("type");
        if (meta == null && (root.get("inputs") != null || root.get("pipelines") != null)) {
            root.report(Diagnostic.of("this is a playbook, not a rule file").withHelp("run it with remold run FILE"));
            return null;
        }
        if (type == null) {
            root.report(Diagnostic.of("the rule file has no meta.type")
                    .withHelp("start it with \"meta: {type: tikray-collection}\", or tikray-bucket or tikray-project"));
            return null;
        }
        return kind(type, FILE_KINDS);
    }

    private static @Nullable String kind(Setting type, List<String> allowed) {
        String written = type.node instanceof YamlNode.Scalar scalar ? scalar.text() : "";
        for (String kind : allowed) {
            if (written.equals("tikray-" + kind) || written.equals("zyp-" + kind)) {
                return kind;
            }
        }
        List<String> names = allowed.stream().map(kind -> "tikray-" + kind).toList();
        type.report(Diagnostic.of("expected the type " + String.join(" or ", names) + ", found \"" + written + "\"")
                .suggesting(written, names));
        return null;
    }

    private RuleTree read(Setting setting, String kind) {
        if (kind.equals("stepRule") && TransformRule.isOne(setting, registry)) {
            return TransformRule.compile(setting, registry, settings);
        }
        return switch (kind) {
            case "stream" -> checkStream(setting, block(setting, kind));
            case "datasets", "address", "settings" -> new Leaf(setting.read(Blocks.schema(kind)));
            case "schemaRule", "stepRule", "nameRule", "valueRule", "transonRule", "expressionRule", "treatment" ->
                compiler.compile(setting, kind);
            default -> block(setting, kind);
        };
    }

    private Block block(Setting setting, String kind) {
        Block block = Block.empty(kind);
        if (setting.node.isNull()) {
            return block;
        }
        Setting meta = FILE_KINDS.contains(kind) ? setting.get("meta") : null;
        Setting type = meta == null ? null : meta.get("type");
        if (type != null && kind(type, List.of(kind)) == null) {
            return block; // Its keys would all be wrong too.
        }
        JsonNode schema = Blocks.schema(kind);
        RuleReader inner = this;
        for (Map.Entry<String, Setting> member : setting.members(schema).entrySet()) {
            String key = member.getKey();
            JsonNode property = schema.path("properties").path(key);
            if (key.equals("meta")) {
                JsonObject written = JsonObject.of(member.getValue().read(property));
                block = block.with(
                        key,
                        new Leaf(type == null ? written.with("type", TextNode.valueOf("tikray-" + kind)) : written));
            } else if (property.has("items")) {
                List<RuleTree> items =
                        inner.items(member.getValue(), requireNonNull(Blocks.referenced(property.path("items"))));
                block = items.isEmpty() ? block : block.with(key, new Items(items));
            } else {
                block = block.with(key, inner.read(member.getValue(), requireNonNull(Blocks.referenced(property))));
                if (key.equals("settings")) {
                    inner = new RuleReader(registry, TransformRule.settings(block, settings));
                }
            }
        }
        return block;
    }

    private static Block checkStream(Setting setting, Block stream) {
        RuleTree datasets = stream.parts().get("datasets");
        if (datasets != null) {
            Set<JsonNode> distinct = new HashSet<>();
            datasets.json().forEach(distinct::add);
            if (distinct.isEmpty() || distinct.size() < datasets.json().size()) {
                setting.report(Diagnostic.of("expected one dataset or more, each named once")
                        .under("datasets"));
            }
        }
        List<RuleTree> rules = stream.items("rules");
        for (int i = 0; i < rules.size(); i++) {
            if (!((Leaf) rules.get(i)).steps().stream().allMatch(StreamStep.class::isInstance)) {
                setting.report(Diagnostic.of("a stream takes only record-stream transforms, such as type: python")
                        .withHelp("move this rule to the collection of its dataset")
                        .under("rules", i));
            }
        }
        return stream;
    }

    private List<RuleTree> items(Setting list, String kind) {
        List<RuleTree> items = new ArrayList<>();
        Set<JsonNode> addresses = new HashSet<>();
        for (Setting setting : list.items()) {
            int before = setting.mistakes();
            RuleTree item = read(setting, kind);
            if (item instanceof Block collection) {
                RuleTree address = collection.parts().get("address");
                if (address == null && setting.mistakes() == before) {
                    setting.report(missingAddress());
                } else if (address != null && !addresses.add(address.json())) {
                    setting.report(
                            repeatedAddress(address.json().path("container").asText() + "."
                                            + address.json().path("name").asText())
                                    .under("address"));
                }
            }
            items.add(item);
        }
        return List.copyOf(items);
    }

    public static Diagnostic missingAddress() {
        return Diagnostic.of("a collection in a project needs an address").withHelp("give it a container and a name");
    }

    public static Diagnostic repeatedAddress(String address) {
        return Diagnostic.of("two collections have the address " + address).withHelp("join their rules, or remove one");
    }
}
