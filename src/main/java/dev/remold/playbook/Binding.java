package dev.remold.playbook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.io.Limits;
import dev.remold.lang.template.Template;
import dev.remold.load.RuleReader;
import dev.remold.run.Plan;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A playbook whose parameters and output directory are settled. For one use. */
public final class Binding {
    private final Outline outline;
    private final Variables variables;
    private final List<Diagnostic> mistakes = new ArrayList<>();
    private final Map<String, List<Path>> inputFiles = new LinkedHashMap<>();
    private final Wiring wiring;
    private final Limits limits;
    private final Path outdir;

    /** @param outdir replaces the playbook's own, unless it is null */
    public Binding(Outline outline, Map<String, String> parameters, @Nullable Path outdir, Limits limits) {
        this.outline = outline;
        this.limits = limits;
        this.variables = Variables.bind(outline, parameters, mistakes);
        this.wiring = new Wiring(outline, variables, limits, mistakes);
        this.outdir = (outdir != null ? outdir : ownOutdir()).toAbsolutePath().normalize();
    }

    private Path ownOutdir() {
        try {
            String written = outline.json.path("outdir").asText();
            return written.isEmpty()
                    ? Path.of("")
                    : Locations.resolve(outline.folder, Template.constant(written, variables.values));
        } catch (RuleException e) {
            mistakes.add(outline.root.locate(e.diagnostic().under("outdir")));
            return outline.folder;
        }
    }

    public Path outdir() {
        return outdir;
    }

    /** Throws the mistakes in all that does not need a parameter without a value. */
    public void check() {
        wiring.compile();
        throwMistakes();
    }

    /** Like {@link #check}, but all must be there that a run needs. Gives the files that the inputs read. */
    public List<Path> prepare(boolean allowsPrograms) {
        variables.requireAll(outline.root, mistakes);
        wiring.compile();
        wiring.inputs.forEach((name, driver) -> wiring.attempt(
                requireNonNull(outline.inputs.get(name)),
                () -> inputFiles.put(name, driver.files().get())));
        if (!allowsPrograms) {
            wiring.programs.forEach((entry, command) -> mistakes.add(entry.setting()
                    .locate(Diagnostic.of("this playbook would start the program " + command)
                            .withHelp("if you trust it, pass --allow-exec")
                            .under("commandLine"))));
        }
        throwMistakes();
        return inputFiles.values().stream().flatMap(List::stream).toList();
    }

    /** Once prepared. */
    public Graph graph(Outdir files, LongConsumer progress) {
        return new Graph(wiring, inputFiles, files, limits, progress);
    }

    /** Once prepared: what the user should know about an input. */
    public List<String> warnings(String input) {
        Entry entry = requireNonNull(outline.inputs.get(input));
        return entry.kind().equals("glob") && List.of().equals(inputFiles.get(input))
                ? List.of("no file matches the pattern of " + entry.label())
                : List.of();
    }

    private void throwMistakes() {
        if (!mistakes.isEmpty()) {
            throw RuleReader.inOrder(mistakes);
        }
    }

    public String explain() {
        check();
        StringBuilder text = new StringBuilder();
        outline.inputs.forEach((name, input) -> {
            boolean turns = Vocabulary.driver(input.kind()).equals("transpose");
            text.append(input.label() + "\n  is read once" + (turns ? ", whole, on disk if it is large\n" : "\n"));
        });
        outline.pipelines.forEach((name, pipeline) -> {
            text.append("pipeline " + name + "\n  takes the records of " + pipeline.from() + "\n");
            pipeline.steps().stream()
                    .map(Entry::tableStream)
                    .filter(Objects::nonNull)
                    .forEach(table -> text.append("  waits for the end of " + table + ", its lookup table\n"));
        });
        wiring.programs.forEach(
                (entry, command) -> text.append(entry.label() + "\n  starts " + command + ", under --allow-exec\n"));
        wiring.files.forEach(file -> text.append(file.label() + "\n  writes " + outdir.resolve(file.name()) + "\n"));
        return text + new Plan(wiring.stages).explain();
    }

    /** The parameters and the files to be written, in the form of {@code sifter inspect}. It opens nothing. */
    public JsonNode inspect() {
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        ArrayNode config = result.putArray("config");
        ObjectNode fields = result.putObject("configFields");
        Variables.declared(outline).forEach((name, declared) -> {
            config.addObject().put("type", declared.type()).put("name", name);
            fields.put(name, name);
        });
        ObjectNode outputs = result.putObject("outputs");
        Destinations destinations = new Destinations(outline.name(), variables.values);
        outline.pipelines.forEach((name, pipeline) -> pipeline.steps()
                .forEach(step -> wiring.locating(step, () -> list(step, destinations.ofStep(name, step), outputs))));
        outline.outputs.forEach((name, output) ->
                wiring.locating(output, () -> list(output, destinations.ofOutput(name, output), outputs)));
        throwMistakes();
        return result;
    }

    private void list(Entry entry, List<Destination> files, ObjectNode outputs) {
        for (Destination file : files) {
            String path = outdir.resolve(file.name()).normalize().toString();
            JsonNode earlier = outputs.path(file.key());
            if (earlier.isMissingNode() && !entry.kind().equals("tableWrite")) {
                outputs.put(file.key(), path);
            } else if (earlier instanceof ArrayNode paths) {
                paths.add(path);
            } else if (!earlier.asText().equals(path)) {
                ArrayNode paths = outputs.putArray(file.key());
                (earlier.isTextual() ? paths.add(earlier) : paths).add(path);
            }
        }
    }
}
