package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Limits;
import dev.remold.io.OutputFile;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.load.RuleSource;
import dev.remold.load.RuleWriter;
import dev.remold.playbook.Binding;
import dev.remold.playbook.Outline;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Sifter playbook, of either generation: named inputs, pipelines and outputs. Immutable and thread-safe.
 *
 * <p>Loading finds the mistakes in its form and wiring. Its steps are compiled once the parameters are known, by {@link
 * #check} and before a run reads anything.
 */
public final class Playbook {
    private final Outline outline;
    private final Environment environment;

    /** The name of its file without the ending, or empty. */
    private final String stem;

    private Playbook(RuleSource source, Path folder, String stem, Environment environment) {
        this.outline = Outline.read(source, folder, environment.registry);
        this.environment = environment;
        this.stem = stem;
    }

    /** Loads a file, or throws a {@link RuleException} with all its mistakes. Its paths start at its folder. */
    public static Playbook load(Path file) {
        return load(file, Environment.standard());
    }

    /** Like {@link #load(Path)}, for steps that use what the environment adds. */
    public static Playbook load(Path file, Environment environment) {
        return new Playbook(
                environment.source(file),
                file.toAbsolutePath().resolve(".."),
                ProjectDirectory.collectionName(file),
                environment);
    }

    /** Reads a playbook whose paths start at the working directory. */
    public static Playbook fromYaml(String yaml) {
        return fromYaml(yaml, Environment.standard());
    }

    public static Playbook fromYaml(String yaml, Environment environment) {
        return new Playbook(environment.source(yaml), Path.of(""), "", environment);
    }

    /** Whether a file is meant as a playbook rather than as tikray rules. False for a pipe, which reading would empty. */
    public static boolean isPlaybook(Path file) {
        return isPlaybook(file, Environment.standard());
    }

    public static boolean isPlaybook(Path file, Environment environment) {
        return Files.isRegularFile(file) && Outline.recognises(environment.source(file));
    }

    public static Builder builder() {
        return builder(Environment.standard());
    }

    /** Starts a playbook that may use the step types of this environment. */
    public static Builder builder(Environment environment) {
        return new Builder(JsonObject.empty(), Path.of(""), environment);
    }

    /** A builder that starts from this playbook. */
    public Builder toBuilder() {
        return new Builder(outline.json, outline.folder, environment);
    }

    /** What the names of the files that {@code emit} writes start with. */
    public String name() {
        return outline.name();
    }

    /** The names under {@code config} and {@code params}. */
    public Set<String> parameters() {
        return outline.parameterNames();
    }

    /** Compiles the steps, but not those that need a parameter without a value. Throws all their mistakes at once. */
    public void check(PlaybookOptions options) {
        bind(options, Limits.DEFAULT).check();
    }

    /** The plan in words: what is read, started and written, and which steps stream. */
    public String explain(PlaybookOptions options) {
        return bind(options, Limits.DEFAULT).explain();
    }

    /** The parameters, and the files that a run would write, as {@code sifter inspect} gives them. Opens nothing. */
    public JsonNode inspect(PlaybookOptions options) {
        return bind(options, Limits.DEFAULT).inspect();
    }

    /** The graph, as a Mermaid flowchart. */
    public String mermaid() {
        return outline.mermaid();
    }

    /** Runs with the defaults of its parameters. See {@link #run(PlaybookOptions, RunOptions)}. */
    public PlaybookSummary run() {
        return run(PlaybookOptions.defaults());
    }

    public PlaybookSummary run(PlaybookOptions options) {
        return run(options, RunOptions.defaults());
    }

    /**
     * Runs on all cores. The files appear together, and only on success.
     *
     * @param how its formats and table options play no part, as the playbook has its own
     */
    public PlaybookSummary run(PlaybookOptions options, RunOptions how) {
        if (how.diff != null) {
            throw new IllegalArgumentException("a playbook has no diff; use a limit and another outdir for a preview");
        }
        String prefix = stem.isEmpty() || stem.equals(name()) ? name() : name() + "." + stem;
        return new PlaybookRun(bind(options, how.limits), prefix + ".rejects.jsonl", options, how).perform();
    }

    private Binding bind(PlaybookOptions options, Limits limits) {
        return new Binding(outline, options.parameters, options.outdir, limits);
    }

    public String toYaml() {
        return RuleWriter.toYaml(outline.json);
    }

    /** Writes {@link #toYaml} to a file, which is replaced only on success. */
    public void save(Path file) {
        OutputFile.replace(file, toYaml());
    }

    /** Two are equal when they would be saved alike. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Playbook playbook && toString().equals(playbook.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return "Playbook" + Json.write(outline.json);
    }

    /** Immutable: each method returns a new builder. Names may be used before they are declared. */
    public static final class Builder {
        private final JsonObject json;
        private final Path folder;
        private final Environment environment;

        private Builder(JsonObject json, Path folder, Environment environment) {
            this.json = json;
            this.folder = folder;
            this.environment = environment;
        }

        /** Sets what the names of the files that {@code emit} writes start with. */
        public Builder name(String name) {
            return with("name", TextNode.valueOf(name));
        }

        /** Sets the directory of the results. */
        public Builder outdir(String directory) {
            return with("outdir", TextNode.valueOf(directory));
        }

        /** Sets where relative paths start, by default the working directory. It is not saved. */
        public Builder folder(Path start) {
            return new Builder(json, start, environment);
        }

        /** Declares a text for {@code {{params.name}}}. Without a default, each run must give it. */
        public Builder parameter(String name, @Nullable String byDefault) {
            return parameter(name, "string", byDefault);
        }

        /** Like {@link #parameter}, for a path, which templates see absolute. */
        public Builder pathParameter(String name, @Nullable String byDefault) {
            return parameter(name, "path", byDefault);
        }

        private Builder parameter(String name, String type, @Nullable String byDefault) {
            return add(
                    "params",
                    name,
                    byDefault == null
                            ? JavaValues.texts("type", type)
                            : JavaValues.texts("type", type, "default", byDefault));
        }

        /** Adds an input, such as {@link PlaybookEntry#json}. */
        public Builder input(String name, PlaybookEntry driver) {
            return add("inputs", name, driver.json());
        }

        /** Adds a pipeline that takes the records of an input or of another pipeline. */
        public Builder pipeline(String name, String from, PlaybookEntry... steps) {
            List<JsonNode> all = new ArrayList<>(List.of(JavaValues.texts("from", from)));
            Stream.of(steps).map(PlaybookEntry::json).forEach(all::add);
            return add("pipelines", name, JsonArray.copyOf(all));
        }

        /** Writes the records of an input or a pipeline. */
        public Builder output(String name, String from, PlaybookEntry driver) {
            return add("outputs", name, driver.with("from", from).json());
        }

        private Builder add(String section, String name, JsonNode value) {
            if (json.path(section).has(name)) {
                throw new RuleException(Diagnostic.of("\"" + name + "\" is under " + section + " already")
                        .withHelp("choose another name"));
            }
            return with(section, JsonObject.of(json.path(section)).with(name, value));
        }

        private Builder with(String key, JsonNode value) {
            return new Builder(json.with(key, value), folder, environment);
        }

        /** Throws a {@link RuleException} with the mistakes that loading the same YAML would find. */
        public Playbook build() {
            return new Playbook(RuleSource.of(json), folder, "", environment);
        }
    }
}
