package dev.remold.spark;

import static dev.remold.spark.LocalSpark.SESSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.remold.CollectionTransformation;
import dev.remold.RunOptions;
import dev.remold.Source;
import dev.remold.Summary;
import dev.remold.Target;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkRulesTest {
    private static final List<String> READINGS = LocalSpark.readings(3000);

    private static SparkRules jq(String expression) {
        return SparkRules.of(() -> CollectionTransformation.fromYaml(LocalSpark.collection("jq", expression)));
    }

    private static Dataset<String> dataset(List<String> texts) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(SESSION.sparkContext());
        return SESSION.createDataset(context.parallelize(texts, 4).rdd(), Encoders.STRING());
    }

    private static Dataset<String> failingOnce(Dataset<String> texts) {
        MapFunction<String, String> flaky = text -> {
            if (TaskContext.get().attemptNumber() == 0 && text.contains("7")) {
                throw new IllegalStateException("a first attempt");
            }
            return text;
        };
        return texts.map(flaky, Encoders.STRING());
    }

    @Test
    void recordsRejectsAndCountsAreThoseOfOneProcessHoweverOftenTasksRun(@TempDir Path folder) throws IOException {
        SparkRules rules = jq("map(.v = (.value | tonumber)) | sort_by(.sensor) | map(.r = 1 / (.n % 50))");
        ByteArrayOutputStream records = new ByteArrayOutputStream();
        Path rejects = folder.resolve("rejects.jsonl");
        Summary expected = ((CollectionTransformation) rules.transformation())
                .run(
                        Source.of(
                                new ByteArrayInputStream(
                                        String.join("\n", READINGS).getBytes(UTF_8)),
                                "the dataset"),
                        Target.of(records, "the result"),
                        RunOptions.defaults().rejects(rejects));

        Outcome outcome = rules.applyWithRejects(failingOnce(dataset(READINGS)));
        assertThat(outcome.records().first()).contains("é0");
        assertThat(outcome.summary()).isEqualTo(expected);
        assertThat(failingOnce(outcome.records()).collectAsList())
                .isEqualTo(records.toString(UTF_8).lines().toList());
        assertThat(outcome.rejects().collectAsList())
                .hasSize(90)
                .isEqualTo(Files.readString(rejects)
                        .replaceAll("\"line\":\\d+,", "")
                        .lines()
                        .toList());
        assertThat(outcome.summary()).isEqualTo(expected);
    }

    @Test
    void aBadRecordFailsTheJobWithItsPlace() {
        assertThatThrownBy(() -> jq("map(.value | tonumber)")
                        .apply(dataset(READINGS.subList(0, 100)))
                        .collectAsList())
                .rootCause()
                .isInstanceOf(DataException.class)
                .hasMessageContaining("partition 3 of the dataset, record 22");
    }

    @Test
    void blankTextsAreNoRecordsAndBrokenOnesAreRejected() {
        Dataset<String> notUtf8 =
                SESSION.sql("SELECT CAST(X'22E922' AS STRING)").as(Encoders.STRING());
        Outcome outcome = jq(".").applyWithRejects(dataset(Arrays.asList("{\n\"a\": 1.0}", null, " ", "1 2", "{"))
                .union(notUtf8));
        assertThat(outcome.records().collectAsList()).containsExactly("{\"a\":1.0}");
        assertThat(outcome.rejects().collectAsList())
                .hasSize(3)
                .last()
                .asString()
                .endsWith("\"encoding\":\"latin-1\",\"text\":\"\\\"é\\\"\"}");
    }

    @Test
    void anEmptyDatasetHasNoGroups() {
        Outcome outcome = jq("group_by(.a)").applyWithRejects(SESSION.emptyDataset(Encoders.STRING()));
        assertThat(outcome.records().count()).isZero();
        assertThat(outcome.summary().read()).isZero();
    }

    @Test
    void functionsWorkOnOneRecord() {
        SparkRules rules = jq("map(.items[])");
        SESSION.udf().register("one", rules.function());
        SESSION.udf().register("each", rules.arrayFunction());
        assertThat(SESSION.sql("SELECT one('{\"items\":[1.50]}'), one('{\"items\":[]}'), one(NULL),"
                                + " each(CAST('{\"items\":[1,2]}' AS BINARY))[1]")
                        .first()
                        .mkString(" "))
                .isEqualTo("1.50 null null 2");
        assertThatThrownBy(() -> SESSION.sql("SELECT one('{\"items\":[1,2]}')").first())
                .rootCause()
                .hasMessageContaining("made 2 records of one");
    }

    @Test
    void whatCannotBeDistributedIsRefusedByName() {
        assertThatThrownBy(() -> jq("sort_by(.n) | .[:3]").apply(dataset(READINGS)))
                .isInstanceOf(RuleException.class)
                .hasMessageStartingWith("pre rule 1 (jq) cannot be distributed: `.[:3]`");
        assertThatThrownBy(() -> jq(".records").apply(dataset(READINGS))).hasMessageContaining("wrapper object");
        assertThatThrownBy(() -> jq("unique").function()).hasMessageContaining("`unique` needs more than the one");
    }
}
