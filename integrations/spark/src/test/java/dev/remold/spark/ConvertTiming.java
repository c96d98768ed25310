package dev.remold.spark;

import java.util.Locale;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;

/** Times one way of converting sensor readings, for {@code spark-submit}. Its arguments: WAY RULES INPUT OUTPUT. */
public final class ConvertTiming {
    private static final String SCHEMA = "_id STRING, meta STRUCT<name: STRING, location: STRING>,"
            + " data STRUCT<value: STRING, unit: STRING>, seen STRING";

    private ConvertTiming() {}

    public static void main(String[] args) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        String rules = args[1];
        String input = args[2];
        String output = args[3];
        long start = System.nanoTime();
        switch (args[0]) {
            case "files" -> SparkRules.load(spark, rules).run(spark, input, output, SparkOptions.defaults());
            case "dataset" ->
                SparkRules.load(spark, rules)
                        .apply(spark.read().textFile(input))
                        .write()
                        .text(output);
            case "schema" -> withoutRemold(spark.read().schema(SCHEMA), input, output);
            case "inferred" -> withoutRemold(spark.read(), input, output);
            default -> throw new IllegalArgumentException("the ways are files, dataset, schema and inferred");
        }
        System.out.printf(Locale.ROOT, "%s: %.1f s for the job%n", args[0], (System.nanoTime() - start) / 1e9);
        spark.stop();
    }

    private static void withoutRemold(DataFrameReader reader, String input, String output) {
        reader.json(input)
                .where("meta.location IS NOT NULL AND NOT startswith(meta.location, 'N')")
                .selectExpr(
                        "CAST(_id AS BIGINT) AS id",
                        "meta",
                        "named_struct('value', CAST(data.value AS DOUBLE) / 100, 'unit', data.unit) AS data",
                        "seen")
                .write()
                .json(output);
    }
}
