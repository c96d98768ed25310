package dev.remold.playbook;

import dev.remold.json.JsonObject;
import dev.remold.load.Registry;
import dev.remold.load.RuleSource;
import dev.remold.load.Setting;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A playbook as it is written, before its parameters have values. Immutable. */
public final class Outline {
    /** @param steps those after {@code from} */
    record Pipeline(String from, List<Entry> steps) {}

    /** The written form, with each keyword in its usual spelling. */
    public final JsonObject json;

    /** Where its relative paths start. Absolute. */
    public final Path folder;

    final Setting root;
    final Registry registry;
    final Map<String, Entry> inputs;
    final Map<String, Pipeline> pipelines;
    final Map<String, Entry> outputs;

    Outline(
            JsonObject json,
            Path folder,
            Setting root,
            Registry registry,
            Map<String, Entry> inputs,
            Map<String, Pipeline> pipelines,
            Map<String, Entry> outputs) {
        this.json = json;
        this.folder = folder;
        this.root = root;
        this.registry = registry;
        this.inputs = inputs;
        this.pipelines = pipelines;
        this.outputs = outputs;
    }

    /**
     * Reads a playbook.
     *
     * @throws RuleException with every mistake in its form and its wiring
     */
    public static Outline read(RuleSource source, Path folder, Registry registry) {
        return new OutlineReader(source, registry).read(folder.toAbsolutePath().normalize());
    }

    /** Whether these rules are meant as a playbook. */
    public static boolean recognises(RuleSource source) {
        Setting root = new Setting(source, new ArrayList<>()).respelt(Vocabulary.playbook());
        return root.get("meta") == null && (root.get("inputs") != null || root.get("pipelines") != null);
    }

    /** The texts in a flat map of parameters. */
    public static Map<String, String> readValues(RuleSource source) {
        List<Diagnostic> mistakes = new ArrayList<>();
        Map<String, String> values = new LinkedHashMap<>();
        new Setting(source, mistakes).entries().forEach((name, setting) -> {
            String value = OutlineReader.variable(setting).textValue();
            if (value != null) {
                values.put(name, value);
            }
        });
        if (!mistakes.isEmpty()) {
            throw new RuleException(mistakes);
        }
        return values;
    }

    public String name() {
        return json.path("name").asText("sifter");
    }

    public Set<String> parameterNames() {
        return Variables.declared(this).keySet();
    }

    /** Every step and output. */
    Stream<Entry> stepsAndOutputs() {
        return Stream.concat(
                pipelines.values().stream().flatMap(pipeline -> pipeline.steps().stream()), outputs.values().stream());
    }

    /** The graph, as a Mermaid flowchart. */
    public String mermaid() {
        return new Flowchart(this).draw();
    }
}
