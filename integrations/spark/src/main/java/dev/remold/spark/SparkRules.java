package dev.remold.spark;

import dev.remold.BucketTransformation;
import dev.remold.CollectionAddress;
import dev.remold.CollectionTransformation;
import dev.remold.Environment;
import dev.remold.ProjectSummary;
import dev.remold.ProjectTransformation;
import dev.remold.RunOptions;
import dev.remold.Summary;
import dev.remold.Transformation;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.UserDefinedFunction;

/**
 * Rules that run on Spark, with the results of the command line. A method that is given rules which cannot be
 * distributed throws a {@link RuleException} that names one, before any job starts. Immutable.
 */
public final class SparkRules {
    /** More than a rule file may have, so that the library refuses it. */
    private static final int READ_BYTES = 32 << 20;

    private final Recipe<? extends Transformation> recipe;
    private final Transformation rules;

    private SparkRules(Recipe<? extends Transformation> recipe, Transformation rules) {
        this.recipe = recipe;
        this.rules = rules;
    }

    /** The rules that a lambda builds or loads, here and on each executor. */
    public static SparkRules of(Recipe<? extends Transformation> recipe) {
        return new SparkRules(recipe, recipe.get());
    }

    /** Reads a rule file at a Hadoop path, on the driver only. */
    public static SparkRules load(SparkSession spark, String file) {
        return load(spark, file, Environment::standard);
    }

    /** Like {@link #load(SparkSession, String)}, for rules that use what the environment adds. */
    public static SparkRules load(SparkSession spark, String file, Recipe<Environment> environment) {
        Storage storage = new Storage(spark);
        Path path = storage.path(file);
        byte[] content;
        try (InputStream in = storage.of(path).open(path)) {
            content = in.readNBytes(READ_BYTES);
        } catch (IOException e) {
            throw Storage.failure("read", file, e);
        }
        File local = Storage.isLocal(path) ? new File(path.toUri().getPath()) : null;
        return of(() -> Transformation.load(
                new ByteArrayInputStream(content),
                file,
                local == null ? environment.get() : environment.get().beside(local.toPath())));
    }

    /** The rules as the driver has loaded them. */
    public Transformation transformation() {
        return rules;
    }

    /** One collection of a project. */
    public SparkRules get(CollectionAddress address) {
        return new SparkRules(
                pick(recipe, address.container(), address.name()),
                project(rules).get(address));
    }

    private static Recipe<Transformation> pick(Recipe<? extends Transformation> all, String container, String name) {
        return () -> project(all.get()).get(CollectionAddress.of(container, name));
    }

    /** Applies the rules to JSON texts, as if they were the lines of one file. A bad record fails the job. */
    public Dataset<String> apply(Dataset<String> records) {
        return new Outcome(records, forDataset(), Aside.FAIL).records();
    }

    /** Like {@link #apply}, with the bad records as a second dataset, and with counts. */
    public Outcome applyWithRejects(Dataset<String> records) {
        return new Outcome(records, forDataset(), Aside.ONLY_COUNT);
    }

    /** A SQL function from one record's JSON to that of its result, or to NULL when the rules drop it. */
    public UserDefinedFunction function() {
        return RecordFunction.one(forDataset());
    }

    /** A SQL function that gives the array of a record's results, for rules that split records. */
    public UserDefinedFunction arrayFunction() {
        return RecordFunction.all(forDataset());
    }

    /**
     * Runs a collection's rules from a file, a directory of parts or a glob into a directory of JSON Lines parts. The
     * output, the rejects and the report appear only on success.
     */
    public Summary run(SparkSession spark, String input, String output, SparkOptions options) {
        return FileJob.perform(
                spark, options, job -> job.runCollection(compile(options.reading, input), input, output));
    }

    /** Runs a project on a directory. Each collection's parts go to a directory of its name in the output. */
    public ProjectSummary runProject(SparkSession spark, String input, String output, SparkOptions options) {
        return FileJob.perform(spark, options, job -> new ProjectJob(job, this, project(rules)).run(input, output));
    }

    private Compiled forDataset() {
        return compile(RunOptions::defaults, "the dataset");
    }

    Compiled compile(Recipe<RunOptions> options, String input) {
        Recipe<? extends Transformation> sent = recipe;
        return new Compiled(collection(rules), () -> collection(sent.get()), options, input);
    }

    private static CollectionTransformation collection(Transformation rules) {
        if (rules instanceof ProjectTransformation) {
            throw new RuleException(Diagnostic.of("these rules are a project")
                    .withHelp("pick a collection with get, or run all with runProject"));
        }
        return rules instanceof BucketTransformation bucket ? bucket.asCollection() : (CollectionTransformation) rules;
    }

    private static ProjectTransformation project(Transformation rules) {
        if (rules instanceof ProjectTransformation project) {
            return project;
        }
        throw new RuleException(Diagnostic.of("these rules are not a project").withHelp("run them without an address"));
    }
}
