package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlNode;
import dev.remold.io.Limits;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.load.Keywords;
import dev.remold.load.Registry;
import dev.remold.load.RuleReader;
import dev.remold.load.RuleSource;
import dev.remold.load.Setting;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads both generations of the format, and reports all mistakes at once. */
final class OutlineReader {
    private static final JsonNode TEXT = JsonObject.empty().with("type", TextNode.valueOf("string"));

    private final List<Diagnostic> mistakes = new ArrayList<>();
    private final Setting root;
    private final Registry registry;
    private final Wires wires = new Wires();

    // Only what is sound.
    private final Map<String, Entry> inputs = new LinkedHashMap<>();
    private final Map<String, Outline.Pipeline> pipelines = new LinkedHashMap<>();
    private final Map<String, Entry> outputs = new LinkedHashMap<>();

    /** One {@code {kind: options}} in its written form, and its entry if it is sound. */
    private record Read(JsonNode json, @Nullable Entry entry) {}

    OutlineReader(RuleSource source, Registry registry) {
        this.root = new Setting(source, mistakes).respelt(Vocabulary.playbook());
        this.registry = registry;
    }

    Outline read(Path folder) {
        JsonObject.Builder json = JsonObject.builder();
        JsonNode schema = Vocabulary.playbook();
        if (root.get("meta") != null) {
            root.report(Diagnostic.of("this is a rule file, not a playbook")
                    .withHelp("apply it with remold -t RULES -i INPUT"));
            throw new RuleException(mistakes);
        }
        root.members(schema)
                .forEach((key, setting) -> json.add(
                        key,
                        switch (key) {
                            case "config" -> section(setting, (name, value) -> variable(value));
                            case "params" -> section(setting, this::parameter);
                            case "inputs" -> section(setting, this::input);
                            case "pipelines" -> section(setting, this::pipeline);
                            case "outputs" -> section(setting, this::output);
                            default -> setting.read(schema.path("properties").path(key));
                        }));
        if (mistakes.isEmpty() && inputs.isEmpty() && pipelines.isEmpty()) {
            root.report(Diagnostic.of("a playbook needs inputs").withHelp("add \"inputs:\" and \"pipelines:\""));
        }
        wires.check();
        Outline outline = new Outline(json.build(), folder, root, registry, inputs, pipelines, outputs);
        if (!mistakes.isEmpty()) {
            // The run would never get as far as the mistakes inside the steps.
            new Wiring(outline, Variables.unknown(outline), Limits.DEFAULT, mistakes).compile();
            throw RuleReader.inOrder(mistakes);
        }
        return outline;
    }

    private static JsonNode section(Setting section, BiFunction<String, Setting, JsonNode> reader) {
        JsonObject.Builder json = JsonObject.builder();
        section.entries().forEach((name, setting) -> json.add(name, reader.apply(name, setting)));
        return json.build();
    }

    static JsonNode variable(Setting value) {
        return value.node.isNull() ? NullNode.instance : value.respelt(TEXT).read(TEXT);
    }

    private JsonNode parameter(String name, Setting setting) {
        Setting config = root.get("config");
        if (config != null && config.node.get(name) != null) {
            setting.report(Diagnostic.of("\"" + name + "\" is under config too").withHelp("remove one of the two"));
        }
        return setting.node instanceof YamlNode.Mapping
                ? setting.respelt(Vocabulary.parameter()).read(Vocabulary.parameter())
                : variable(setting);
    }

    private JsonNode input(String name, Setting setting) {
        wires.declare(name, setting);
        JsonObject drivers = Vocabulary.inputs();
        Read read = entry(setting, "driver", List.of(drivers.names()), drivers::path, "input " + name);
        Entry input = read.entry();
        int before = mistakes.size();
        if (input != null && (input.kind().equals("glob") || Vocabulary.readsFile(input.kind()))) {
            checkOneFile(input, "input");
            if (input.kind().equals("glob") && input.nestedDrivers().size() != 1) {
                input.setting()
                        .report(Diagnostic.of("a glob needs one driver for its files, and has "
                                        + input.nestedDrivers().size())
                                .withHelp("add, for instance, \"table: {}\" or \"json: {}\""));
            }
        }
        if (input != null && mistakes.size() == before) {
            inputs.put(name, input);
        }
        return read.json();
    }

    private static boolean checkOneFile(Entry entry, String otherKey) {
        if (entry.options().has("path") != entry.options().has(otherKey)) {
            return true;
        }
        entry.setting()
                .report(Diagnostic.of(
                                entry.options().has("path")
                                        ? "\"path\" and \"" + otherKey + "\" are the same option"
                                        : "\"path\" is missing")
                        .withHelp("name the file with either path or " + otherKey));
        return false;
    }

    private JsonNode pipeline(String name, Setting setting) {
        wires.declare(name, setting);
        List<String> given = Vocabulary.stepNames(registry.givenStepTypes());
        List<JsonNode> json = new ArrayList<>();
        List<Entry> steps = new ArrayList<>();
        String from = "";
        Diagnostic noStart = Diagnostic.of("a pipeline starts with \"from\"")
                .withHelp("make \"- from: NAME\" its first step, with the name of an input or a pipeline");
        List<Setting> items = setting.items();
        if (items.isEmpty() && setting.node instanceof YamlNode.Sequence) {
            setting.report(noStart);
        }
        for (Setting item : items) {
            String title = "pipeline " + name + ", step " + (json.size() + 1);
            boolean isGiven = item.node instanceof YamlNode.Mapping step
                    && step.members().stream()
                            .anyMatch(each -> given.contains(each.key().text()));
            List<String> kinds = isGiven ? given : Vocabulary.stepNames(registry.stepTypes());
            Read read = entry(item, "step", kinds, kind -> Vocabulary.step(kind, registry), title);
            Entry step = read.entry();
            if (step != null && step.kind().equals("from") != json.isEmpty()) {
                item.report(
                        json.isEmpty()
                                ? noStart
                                : Diagnostic.of("only the first step may be \"from\"")
                                        .withHelp("start another pipeline"));
            } else if (step != null && json.isEmpty()) {
                from = step.options().asText();
                wires.connect(name, from, step.setting());
            } else if (step != null && (!step.kind().equals("tableWrite") || checkOneFile(step, "output"))) {
                steps.add(step);
                String table = step.tableStream();
                if (table != null) {
                    wires.connect(name, table, step.setting(), "pipeline", "from");
                }
            }
            json.add(read.json());
        }
        pipelines.put(name, new Outline.Pipeline(from, List.copyOf(steps)));
        return JsonArray.copyOf(json);
    }

    private JsonNode output(String name, Setting setting) {
        JsonObject drivers = Vocabulary.outputs();
        Read read = entry(setting, "driver", List.of(drivers.names()), drivers::path, "output " + name);
        Entry output = read.entry();
        if (output != null && checkOneFile(output, "output")) {
            wires.connect(null, output.text("from"), output.setting(), "from");
            outputs.put(name, output);
        }
        return read.json();
    }

    private Read entry(
            Setting setting, String what, List<String> kinds, Function<String, JsonNode> schemas, String title) {
        int before = mistakes.size();
        JsonObject.Builder json = JsonObject.builder();
        Entry entry = null;
        for (Map.Entry<String, Setting> member : setting.entries().entrySet()) {
            String word = member.getKey();
            String kind = Keywords.spelling(word, kinds);
            if (Vocabulary.NOTES.contains(word.toLowerCase(Locale.ROOT))) {
                json.put(word.toLowerCase(Locale.ROOT), member.getValue().typed());
            } else if (kind == null) {
                setting.reportKey(word, unknown(what, word, kinds));
            } else if (entry != null) {
                setting.reportKey(
                        word,
                        Diagnostic.of("this has two " + what + "s, \"" + entry.kind() + "\" and \"" + kind + "\"")
                                .withHelp(what.equals("step") ? "start each with its own \"- \"" : "keep one"));
            } else {
                JsonNode schema = schemas.apply(kind);
                Setting options = member.getValue().expanded(schema).respelt(schema);
                entry = new Entry(kind, options.read(schema), options, title + " (" + kind + ")");
                json.put(kind, entry.options());
            }
        }
        if (entry == null && mistakes.size() == before) {
            setting.report(Diagnostic.of("a " + what + " is missing here").withHelp(choices(what, kinds)));
        }
        return new Read(json.build(), mistakes.size() == before ? entry : null);
    }

    private static Diagnostic unknown(String what, String word, List<String> kinds) {
        if (Vocabulary.driver(word).equalsIgnoreCase("gripper")) {
            return Diagnostic.of("Remold does not read from a GRIP server")
                    .withHelp("export the collection as JSON Lines, and read that with a json input");
        }
        return Diagnostic.of("unknown " + what + " \"" + word + "\"")
                .withHelp(choices(what, kinds))
                .suggesting(word, kinds);
    }

    private static String choices(String what, List<String> kinds) {
        return "the " + what + "s are " + String.join(", ", kinds);
    }
}
