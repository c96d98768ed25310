package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.load.RuleSource;
import dev.remold.load.RuleTree;
import dev.remold.load.TransformRule;
import dev.remold.run.Execution;
import dev.remold.run.Plan;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Rules for one dump: {@code pre}, then the {@code bucket} for each record, then {@code post}, then the {@code
 * treatment}. Every way of applying them gives the same result.
 */
public final class CollectionTransformation extends Transformation {
    final Plan plan;

    CollectionTransformation(RuleTree.Block rules, Environment environment) {
        super(rules, environment);
        this.plan = Marking.addressed(
                new Plan(
                        rules.plan().stages(),
                        address().map(CollectionAddress::toString).orElse("")),
                address());
    }

    public static Builder builder() {
        return new Builder(RuleTree.Block.empty("collection"), Environment.standard());
    }

    /** A builder that starts from these rules. */
    public Builder toBuilder() {
        return new Builder(rules, environment);
    }

    /** Loads a YAML or JSON file, or throws a {@link RuleException} with all its mistakes. */
    public static CollectionTransformation load(Path file) {
        return load(file, Environment.standard());
    }

    /** Like {@link #load(Path)}, for rules that use what the environment adds. */
    public static CollectionTransformation load(Path file, Environment environment) {
        return of(environment.source(file), environment.beside(file));
    }

    /** Reads the text of a rule file, or throws a {@link RuleException} with all its mistakes. */
    public static CollectionTransformation fromYaml(String yaml) {
        return fromYaml(yaml, Environment.standard());
    }

    /** Reads YAML or JSON that uses what the environment adds. */
    public static CollectionTransformation fromYaml(String yaml, Environment environment) {
        return of(environment.source(yaml), environment);
    }

    /** Reads rules that are written in JSON, as {@link #toJson} gives them. */
    public static CollectionTransformation fromJson(String json) {
        return fromYaml(json);
    }

    /** Like {@link #fromJson(String)}, for rules that use what the environment adds. */
    public static CollectionTransformation fromJson(String json, Environment environment) {
        return fromYaml(json, environment);
    }

    /** Reads rules from maps and lists, as {@link #toMap} gives them. */
    public static CollectionTransformation fromMap(Map<String, ?> map) {
        return of(RuleSource.of(JavaValues.toTree(map)), Environment.standard());
    }

    private static CollectionTransformation of(RuleSource source, Environment environment) {
        return new CollectionTransformation(read(source, "collection", environment), environment);
    }

    /** The name under which a project knows the collection, if it has one. */
    public Optional<CollectionAddress> address() {
        return Optional.ofNullable(rules.parts().get("address"))
                .map(RuleTree::json)
                .map(address -> new CollectionAddress(
                        address.path("container").asText(), address.path("name").asText()));
    }

    public SchemaDefinition schema() {
        return new SchemaDefinition(rules.block("schema"));
    }

    public MokshaTransformation pre() {
        return new MokshaTransformation(rules.block("pre"), environment);
    }

    public BucketTransformation bucket() {
        return new BucketTransformation(rules.block("bucket"), environment);
    }

    public MokshaTransformation post() {
        return new MokshaTransformation(rules.block("post"), environment);
    }

    public Treatment treatment() {
        RuleTree treatment = rules.parts().get("treatment");
        return treatment == null ? Treatment.create() : new Treatment(treatment);
    }

    /** The result for a document, as an independent tree. Runs on the calling thread and leaves the document as it is. */
    public JsonNode apply(JsonNode document) {
        return new Execution(plan, 1, Limits.DEFAULT).apply(document);
    }

    /** The result for a document given as a map, list or POJO. */
    public JsonNode apply(Object document) {
        return apply(JavaValues.toDocument(document));
    }

    /** The result for a document, as a map, list, array or POJO of this type. */
    public <T> T apply(Object document, Class<T> resultType) {
        return JavaValues.fromTree(apply(document), resultType);
    }

    /**
     * Applies the rules to records given as nodes, maps or POJOs, as if they were one array. Nothing is read before the
     * result is used, and rules that work record by record read only as far as it is used. A result that is not an
     * array is the only element. Closing the result closes the input.
     */
    public Stream<JsonNode> apply(Stream<?> records) {
        Execution execution = new Execution(plan, 1, Limits.DEFAULT);
        Supplier<Spliterator<JsonNode>> results = () -> {
            Iterator<JsonNode> trees = records.map(JavaValues::toDocument).iterator();
            return Spliterators.spliteratorUnknownSize(execution.iterate(trees), Spliterator.ORDERED);
        };
        return StreamSupport.stream(results, Spliterator.ORDERED, false)
                .onClose(execution::removeFiles)
                .onClose(records::close);
    }

    /** The result for one JSON document, as compact JSON. Numbers that no rule computes with keep their text. */
    public String applyToJson(String json) {
        return Json.write(new Execution(plan, 1, Limits.DEFAULT).applyLazily(Json.parse(json)));
    }

    /** Like {@link #applyToJson(String)}, in UTF-8. */
    public byte[] applyToJson(byte[] json) {
        return Json.toBytes(
                new Execution(plan, 1, Limits.DEFAULT).applyLazily(Json.parse(json, Limits.DEFAULT.maxDepth())));
    }

    /** Runs from file to file on all cores. The output is replaced only on success, so it may be the input. */
    public Summary run(Path input, Path output) {
        return run(input, output, RunOptions.defaults());
    }

    /** Like {@link #run(Path, Path)}, with options. */
    public Summary run(Path input, Path output, RunOptions options) {
        return run(Source.of(input), Target.of(output), options);
    }

    /** Runs between files or streams. Unlike a file, a stream may hold a part of the result after a failure. */
    public Summary run(Source source, Target target, RunOptions options) {
        return Job.perform(options, job -> new Delivery(job).run(plan, source, target, false));
    }

    @Override
    public String explain() {
        return plan.explain();
    }

    /** Immutable: each method returns a new builder. */
    public static final class Builder {
        private final RuleTree.Block rules;
        private final Environment environment;

        private Builder(RuleTree.Block rules, Environment environment) {
            this.rules = rules;
            this.environment = environment;
        }

        /** Names the collection, as a project needs. */
        public Builder address(CollectionAddress address) {
            return with(
                    "address",
                    environment.compile(
                            "address", JavaValues.texts("container", address.container(), "name", address.name())));
        }

        public Builder address(String container, String name) {
            return address(new CollectionAddress(container, name));
        }

        /** Sets the root settings, which every plug-in's transform may read. */
        public Builder settings(Map<String, ?> settings) {
            return with("settings", environment.compile("settings", JavaValues.toTree(settings)));
        }

        public Builder schema(SchemaDefinition schema) {
            return with("schema", schema.tree());
        }

        /** Sets the rules that see the document first. Like the other methods, it replaces what was set before. */
        public Builder pre(MokshaTransformation pre) {
            return with("pre", pre.tree());
        }

        /** Sets the rules for each record. */
        public Builder bucket(BucketTransformation bucket) {
            return with("bucket", bucket.tree());
        }

        /** Sets the rules that see the document after the bucket. */
        public Builder post(MokshaTransformation post) {
            return with("post", post.tree());
        }

        /** Sets the clean-ups that come last. */
        public Builder treatment(Treatment treatment) {
            return with("treatment", treatment.tree());
        }

        private Builder with(String key, RuleTree part) {
            return new Builder(rules.with(key, part), environment);
        }

        public CollectionTransformation build() {
            return new CollectionTransformation(TransformRule.settle(rules, JsonObject.empty()), environment);
        }
    }
}
