package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.load.RuleReader;
import dev.remold.load.RuleSource;
import dev.remold.load.RuleTree;
import dev.remold.load.TransformRule;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.RuleException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Rules for several collections, each under its {@link CollectionAddress}. */
public final class ProjectTransformation extends Transformation {
    private final Map<CollectionAddress, CollectionTransformation> collections = new LinkedHashMap<>();
    final ProjectStream stream;

    ProjectTransformation(RuleTree.Block rules, Environment environment) {
        super(rules, environment);
        stream = new ProjectStream(rules);
        for (RuleTree item : rules.items("collections")) {
            CollectionTransformation collection =
                    new CollectionTransformation(TransformRule.inheriting((RuleTree.Block) item, rules), environment);
            CollectionAddress address =
                    collection.address().orElseThrow(() -> new RuleException(RuleReader.missingAddress()));
            if (collections.put(address, collection) != null) {
                throw new RuleException(RuleReader.repeatedAddress(address.toString()));
            }
        }
    }

    public static Builder builder() {
        return new Builder(RuleTree.Block.empty("project"), Environment.standard());
    }

    /** A builder that starts from these rules. */
    public Builder toBuilder() {
        return new Builder(rules, environment);
    }

    /** Loads a YAML or JSON file, or throws a {@link RuleException} with all its mistakes. */
    public static ProjectTransformation load(Path file) {
        return load(file, Environment.standard());
    }

    /** Like {@link #load(Path)}, for rules that use what the environment adds. */
    public static ProjectTransformation load(Path file, Environment environment) {
        return of(environment.source(file), environment.beside(file));
    }

    /** Reads the text of a rule file, or throws a {@link RuleException} with all its mistakes. */
    public static ProjectTransformation fromYaml(String yaml) {
        return fromYaml(yaml, Environment.standard());
    }

    /** Reads YAML or JSON that uses what the environment adds. */
    public static ProjectTransformation fromYaml(String yaml, Environment environment) {
        return of(environment.source(yaml), environment);
    }

    /** Reads rules that are written in JSON, as {@link #toJson} gives them. */
    public static ProjectTransformation fromJson(String json) {
        return fromYaml(json);
    }

    /** Like {@link #fromJson(String)}, for rules that use what the environment adds. */
    public static ProjectTransformation fromJson(String json, Environment environment) {
        return fromYaml(json, environment);
    }

    /** Reads rules from maps and lists, as {@link #toMap} gives them. */
    public static ProjectTransformation fromMap(Map<String, ?> map) {
        return of(RuleSource.of(JavaValues.toTree(map)), Environment.standard());
    }

    private static ProjectTransformation of(RuleSource source, Environment environment) {
        return new ProjectTransformation(read(source, "project", environment), environment);
    }

    /** The collections by address, in order. */
    public Map<CollectionAddress, CollectionTransformation> collections() {
        return Collections.unmodifiableMap(collections);
    }

    /** The collection with this address, or a {@link RuleException} when there is none or the stream reads it. */
    public CollectionTransformation get(CollectionAddress address) {
        stream.checkSkips(address.name());
        CollectionTransformation collection = collections.get(address);
        if (collection == null) {
            List<String> known = collections.keySet().stream()
                    .map(CollectionAddress::toString)
                    .toList();
            throw new RuleException(Diagnostic.of("the project has no collection " + address)
                    .withHelp("it has " + (known.isEmpty() ? "none" : String.join(", ", known)))
                    .suggesting(address.toString(), known));
        }
        return collection;
    }

    /** The result of one collection's rules for a document given as a node, map, list or POJO. */
    public JsonNode apply(CollectionAddress address, Object document) {
        return get(address).apply(document);
    }

    /** The results of one collection's rules. See {@link CollectionTransformation#apply(Stream)}. */
    public Stream<JsonNode> apply(CollectionAddress address, Stream<?> records) {
        return get(address).apply(records);
    }

    /**
     * Transforms each file of a directory whose address has rules. The address is the directory's name, and the file's
     * name less its compression ending and last extension. All outputs appear together, and only on success.
     */
    public ProjectSummary run(Path inputDirectory, Path outputDirectory) {
        return run(inputDirectory, outputDirectory, RunOptions.defaults());
    }

    /** Like {@link #run(Path, Path)}, with options. Both directories must exist, and they may be the same. */
    public ProjectSummary run(Path inputDirectory, Path outputDirectory, RunOptions options) {
        ProjectDirectory directory = new ProjectDirectory(inputDirectory);
        if (!Files.isDirectory(outputDirectory)) {
            throw new InputOutputException(
                    "the output of a project must be a directory, and " + outputDirectory + " is not",
                    "create the directory first");
        }
        Set<CollectionAddress> known = new LinkedHashSet<>(collections.keySet());
        stream.datasets.forEach(dataset -> known.add(directory.address(dataset)));
        directory.checkMatched(known, options);
        return Job.perform(options, job -> {
            List<Summary> summaries = new ArrayList<>();
            List<Path> skipped = new ArrayList<>();
            List<Path> copied = new ArrayList<>();
            Set<CollectionAddress> unused = new LinkedHashSet<>(collections.keySet());
            List<Path> entries = directory.entries();
            if (!stream.datasets.isEmpty()) {
                summaries.addAll(stream.run(job, directory, outputDirectory, collections));
            }
            for (Path entry : entries) {
                CollectionAddress address = directory.address(entry);
                if (stream.datasets.contains(address.name()) && !Files.isDirectory(entry)) {
                    unused.remove(address);
                } else if (collections.containsKey(address) && !Files.isDirectory(entry)) {
                    summaries.add(new Delivery(job)
                            .run(get(address).plan, Source.of(entry), Target.of(outputDirectory), true));
                    unused.remove(address);
                } else if (options.unmatched == RunOptions.Unmatched.COPY
                        && options.diff == null
                        && Files.isRegularFile(entry)) {
                    job.copy(entry, outputDirectory.resolve(entry.getFileName()));
                    copied.add(entry);
                } else {
                    skipped.add(entry);
                }
            }
            return new ProjectSummary(summaries, skipped, copied, List.copyOf(unused));
        });
    }

    @Override
    public String explain() {
        StringJoiner text = new StringJoiner("\n");
        collections.forEach((address, collection) ->
                text.add(address + ":\n" + collection.explain().indent(2)));
        if (!stream.datasets.isEmpty()) {
            text.add(stream.explain());
        }
        return text.toString();
    }

    /** Immutable: each method returns a new builder. */
    public static final class Builder {
        private final RuleTree.Block rules;
        private final Environment environment;

        private Builder(RuleTree.Block rules, Environment environment) {
            this.rules = rules;
            this.environment = environment;
        }

        /** Sets the root settings for plug-ins' transforms. A collection's own settings override them. */
        public Builder settings(Map<String, ?> settings) {
            return new Builder(
                    rules.with("settings", environment.compile("settings", JavaValues.toTree(settings))), environment);
        }

        /** Adds a collection, which needs an address. */
        public Builder add(CollectionTransformation collection) {
            return new Builder(rules.append("collections", collection.tree()), environment);
        }

        /**
         * Sets the record-stream transforms that read these datasets one after another, each after the rules of its
         * collection. What they give is written to a file for each dataset id.
         */
        public Builder stream(List<String> datasets, MokshaTransformation transforms) {
            JsonNode written = JsonObject.of(transforms.tree().json()).with("datasets", JavaValues.toTree(datasets));
            return new Builder(rules.with("stream", transforms.environment.compile("stream", written)), environment);
        }

        /** The project, or a {@link RuleException} when a collection has no address or shares one. */
        public ProjectTransformation build() {
            return new ProjectTransformation(TransformRule.settle(rules, JsonObject.empty()), environment);
        }
    }
}
