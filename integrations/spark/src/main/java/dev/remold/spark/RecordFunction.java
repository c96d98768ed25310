package dev.remold.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.Partition;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Rules as SQL functions of one record. */
final class RecordFunction {
    private RecordFunction() {}

    static UserDefinedFunction one(Compiled rules) {
        rules.phases().checkSuitsLoneRecords();
        return functions.udf((Object record) -> only(results(rules, record)), DataTypes.StringType);
    }

    static UserDefinedFunction all(Compiled rules) {
        rules.phases().checkSuitsLoneRecords();
        return functions.udf(
                (Object record) -> results(rules, record), DataTypes.createArrayType(DataTypes.StringType, false));
    }

    private static @Nullable String only(List<String> results) {
        if (results.size() > 1) {
            throw new DataException(
                    "the rules made " + results.size() + " records of one, and this function gives only one",
                    "use SparkRules.arrayFunction, with explode");
        }
        return results.isEmpty() ? null : results.get(0);
    }

    private static List<String> results(Compiled rules, @Nullable Object record) {
        List<String> results = new ArrayList<>(1);
        if (record == null) {
            return results;
        }
        try (Partition partition =
                rules.phases().readRecords(List.of(bytes(record)).iterator(), null)) {
            partition.records().forEachRemaining(result -> results.add(new String(result, UTF_8)));
            return results;
        } catch (DataException e) {
            throw new DataException(e.diagnostic().withPlace(Place.UNKNOWN));
        }
    }

    private static byte[] bytes(Object record) {
        if (record instanceof String text) {
            return text.getBytes(UTF_8);
        }
        if (record instanceof byte[] bytes) {
            return bytes;
        }
        throw new DataException("expected a record as JSON, in a STRING or BINARY", "pass it through to_json");
    }
}
