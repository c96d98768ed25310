package dev.remold.spark;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

/** The session and the records that the tests share. */
public final class LocalSpark {
    /** Two threads, two attempts for each task, the more demanding serializer, and splits so small that every input has several. */
    public static final SparkSession SESSION = SparkSession.builder()
            .master("local[2,2]")
            .config("spark.ui.enabled", false)
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.warehouse.dir", "target/warehouse")
            .config("spark.sql.files.maxPartitionBytes", 50_000)
            .getOrCreate();

    private LocalSpark() {}

    public static String collection(String type, String expression) {
        return "meta: {type: tikray-collection, version: 1}\npre:\n  rules:\n  - type: " + type
                + "\n    expression: |\n      " + expression + "\n";
    }

    /** Readings with repeated sensors, of which every 97th has a value that is no number. */
    public static List<String> readings(int count) {
        Random random = new Random(1);
        return IntStream.rangeClosed(1, count)
                .mapToObj(
                        n -> "{\"n\":" + n + ",\"sensor\":\"é" + random.nextInt(200) + "\",\"exact\":1.10,\"value\":\""
                                + (n % 97 == 0 ? "n/a" : String.valueOf(random.nextInt(9999) / 7.0)) + "\"}")
                .toList();
    }
}
