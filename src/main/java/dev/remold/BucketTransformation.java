package dev.remold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Limits;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import dev.remold.load.RuleSource;
import dev.remold.load.RuleTree;
import dev.remold.run.LoneRecord;
import dev.remold.run.Plan;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Rules for each record: {@code names}, {@code values}, {@code transon} and {@code expressions}, in that order. */
public final class BucketTransformation extends Transformation {
    private final Plan plan;

    BucketTransformation(RuleTree.Block rules, Environment environment) {
        super(rules, environment);
        this.plan = rules.plan();
    }

    public static Builder builder() {
        return new Builder(RuleTree.Block.empty("bucket"), Environment.standard());
    }

    /** A builder that starts from these rules. */
    public Builder toBuilder() {
        return new Builder(rules, environment);
    }

    /** Loads a YAML or JSON file, or throws a {@link RuleException} with all its mistakes. */
    public static BucketTransformation load(Path file) {
        return load(file, Environment.standard());
    }

    /** Like {@link #load(Path)}, for rules that use what the environment adds. */
    public static BucketTransformation load(Path file, Environment environment) {
        return of(environment.source(file), environment.beside(file));
    }

    /** Reads the text of a rule file, or throws a {@link RuleException} with all its mistakes. */
    public static BucketTransformation fromYaml(String yaml) {
        return fromYaml(yaml, Environment.standard());
    }

    /** Reads YAML or JSON that uses what the environment adds. */
    public static BucketTransformation fromYaml(String yaml, Environment environment) {
        return of(environment.source(yaml), environment);
    }

    /** Reads rules that are written in JSON, as {@link #toJson} gives them. */
    public static BucketTransformation fromJson(String json) {
        return fromYaml(json);
    }

    /** Like {@link #fromJson(String)}, for rules that use what the environment adds. */
    public static BucketTransformation fromJson(String json, Environment environment) {
        return fromYaml(json, environment);
    }

    /** Reads rules from maps and lists, as {@link #toMap} gives them. */
    public static BucketTransformation fromMap(Map<String, ?> map) {
        return of(RuleSource.of(JavaValues.toTree(map)), Environment.standard());
    }

    private static BucketTransformation of(RuleSource source, Environment environment) {
        return new BucketTransformation(read(source, "bucket", environment), environment);
    }

    public SchemaDefinition schema() {
        return new SchemaDefinition(rules.block("schema"));
    }

    public FieldRenamer names() {
        return new FieldRenamer(rules.block("names"));
    }

    public ValueConverter values() {
        return new ValueConverter(rules.block("values"), environment);
    }

    public TransonTransformation transon() {
        return new TransonTransformation(rules.block("transon"));
    }

    public RecordExpressions expressions() {
        return new RecordExpressions(rules.block("expressions"), environment);
    }

    /** The result for one record, as an independent tree. The record is not changed. */
    public JsonNode apply(JsonNode record) {
        return LoneRecord.apply(plan, record, Trees::plain);
    }

    /** The result for one record in UTF-8 JSON, as compact JSON. No tree is built, so this is the fastest way. */
    public byte[] applyToJson(byte[] record) {
        return LoneRecord.apply(plan, Json.parse(record, Limits.DEFAULT.maxDepth()), Json::toBytes);
    }

    /** The result for one record given as a map or POJO. */
    public JsonNode apply(Object record) {
        return apply(JavaValues.toDocument(record));
    }

    /** The result for one record, as a map or POJO of this type. */
    public <T> T apply(Object record, Class<T> resultType) {
        return JavaValues.fromTree(apply(record), resultType);
    }

    /** The results for records given as nodes, maps or POJOs, each computed when it is asked for. */
    public Stream<JsonNode> apply(Stream<?> records) {
        return asCollection().apply(records);
    }

    /** Applies the rules to each record of a file. See {@link CollectionTransformation#run(Path, Path)}. */
    public Summary run(Path input, Path output) {
        return asCollection().run(input, output);
    }

    /** A collection that has only this bucket. */
    public CollectionTransformation asCollection() {
        return CollectionTransformation.builder().bucket(this).build();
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

        /** Sets the block {@code schema}. Like the other methods, it replaces an earlier one. */
        public Builder schema(SchemaDefinition schema) {
            return with("schema", schema);
        }

        public Builder names(FieldRenamer names) {
            return with("names", names);
        }

        public Builder values(ValueConverter values) {
            return with("values", values);
        }

        public Builder transon(TransonTransformation transon) {
            return with("transon", transon);
        }

        public Builder expressions(RecordExpressions expressions) {
            return with("expressions", expressions);
        }

        private Builder with(String key, Rules part) {
            return new Builder(rules.with(key, part.tree()), environment);
        }

        public BucketTransformation build() {
            return new BucketTransformation(rules, environment);
        }
    }
}
