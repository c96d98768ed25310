package dev.remold.spark;

import dev.remold.Summary;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** What rules make of a dataset. Like any dataset, the records and the rejects are computed for each action. */
public final class Outcome {
    private final SparkSession spark;
    private final Compiled rules;
    private final List<Phase<?>> phases;
    private final JavaRDD<byte[]> records;

    Outcome(Dataset<String> input, Compiled rules, Aside aside) {
        rules.phases().checkSuitsBareRecords();
        this.spark = input.sparkSession();
        this.rules = rules;
        // As bytes, since decoding would replace those that are not UTF-8 without a word.
        Column text = functions.col("text");
        JavaRDD<byte[]> texts = input.toDF("text")
                .where(text.isNotNull())
                .select(text.cast("binary"))
                .as(Encoders.BINARY())
                .javaRDD();
        this.phases = Phase.chain(
                rules, texts, (part, attempt, rejects) -> rules.phases().readRecords(part, rejects), aside);
        this.records = last().run((partition, attempt) -> partition.records());
    }

    private Phase<?> last() {
        return phases.get(phases.size() - 1);
    }

    /** The result, each record as compact JSON, in order. */
    public Dataset<String> records() {
        return texts(records);
    }

    /** The lines of a rejects file. Like {@link #summary}, it needs the records to have been computed. */
    public Dataset<String> rejects() {
        complete();
        JavaRDD<byte[]> all = last().rejects((partition, attempt) -> partition.records());
        for (int i = phases.size() - 2; i >= 0; i--) {
            all = phases.get(i)
                    .rejects((partition, attempt) -> partition.keys())
                    .union(all);
        }
        return texts(all);
    }

    /** The counts of an action that took all {@link #records}. If there was none yet, this runs one. */
    public Summary summary() {
        complete();
        return Phase.summarize(rules, phases, "the result");
    }

    private void complete() {
        if (!phases.stream().allMatch(Phase::isDone)) {
            records.foreach(record -> {});
        }
    }

    private Dataset<String> texts(JavaRDD<byte[]> lines) {
        return spark.createDataset(lines.rdd(), Encoders.BINARY())
                .select(functions.col("value").cast("string").as("value"))
                .as(Encoders.STRING());
    }
}
