package dev.remold;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Seeded dumps in which each path draws its values from one to three sources. */
final class MessyRecords {
    /** As JSON spells them, without the quotes. */
    private static final List<String> KEYS = List.of(
            "a",
            "A",
            "a ",
            "a_2",
            "\\u200ba",
            "b",
            "b\\n#",
            "value",
            "key",
            "",
            "*",
            "x*",
            "0",
            "m/n~",
            "it's",
            "if",
            "yes",
            "\\\\(q)\\\"",
            "東京",
            "p: {q}, r",
            "\\udb40\\udc01t",
            "$ref",
            "c",
            "d",
            "e",
            "f");

    private static final List<List<String>> SCALARS = List.of(
            List.of("null"),
            List.of("true", "false"),
            List.of("0", "-7", "9007199254740993", "123456789012345678901234567890"),
            List.of("1.50", "0.1000000000000000000001", "-2e-400", "1E5"),
            List.of("\"12\"", "\"-9007199254740993\""),
            List.of("\"1.25\"", "\"0.12345678901234567891\""),
            List.of("\"1.10\"", "\"1.1\"", "\"007\""),
            List.of("\"true\"", "\"false\""),
            List.of("\"n/a\"", "\"\"", "\"Not yet\\nrated\""),
            List.of("\"2020-02-01\"", "\"2020-02-01T10:00:00.123456+01:00\""),
            List.of("\"2020-02-01T10:00:00.123456789Z\""),
            List.of("\"13/02/2020\"", "\"01/02/2020\""),
            List.of("\"02/13/2020\"", "\"Feb 1, 2020\""),
            List.of("\"01/02/2020\""),
            List.of("{\"$oid\":\"507d95d5719dbef170f15bf9\"}"),
            List.of("{\"$date\":1500}", "{\"$undefined\":true}"),
            List.of("{\"$numberLong\":\"9007199254740993\"}", "{\"$numberDouble\":\"NaN\"}"),
            List.of("{\"$timestamp\":{\"t\":1,\"i\":2}}"));

    private final Random random;

    MessyRecords(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    /** A JSON array of objects. */
    String objects(int count) {
        return array(object(3), count);
    }

    /** A JSON array, in a wrapper at times, in which some records may be no objects. */
    String dump(int count) {
        String records = array(random.nextInt(5) == 0 ? either(List.of(object(3), mixed(2))) : object(3), count);
        return random.nextInt(5) == 0 && records.startsWith("[{") ? "{\"the rows\":" + records + "}" : records;
    }

    private Supplier<String> mixed(int depth) {
        List<Supplier<String>> sources = new ArrayList<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            int choice = depth == 0 ? 2 : random.nextInt(6);
            if (choice == 0) {
                sources.add(object(depth - 1));
            } else if (choice == 1) {
                Supplier<String> element = mixed(depth - 1);
                sources.add(() -> array(element, random.nextInt(3)));
            } else {
                List<String> scalars = pick(SCALARS);
                sources.add(() -> pick(scalars));
            }
        }
        return either(sources);
    }

    private Supplier<String> either(List<Supplier<String>> sources) {
        return () -> pick(sources).get();
    }

    private Supplier<String> object(int depth) {
        List<String> keys = new ArrayList<>(KEYS);
        Collections.shuffle(keys, random);
        List<Supplier<String>> members = new ArrayList<>();
        for (String key : keys.subList(0, 1 + random.nextInt(6))) {
            Supplier<String> value = mixed(depth);
            members.add(() -> "\"" + key + "\":" + value.get());
        }
        int percent = pick(List.of(15, 70, 100));
        return () -> {
            StringJoiner object = new StringJoiner(",", "{", "}");
            members.stream()
                    .filter(member -> random.nextInt(100) < percent)
                    .forEach(member -> object.add(member.get()));
            return object.toString();
        };
    }

    private static String array(Supplier<String> element, int size) {
        StringJoiner array = new StringJoiner(",", "[", "]");
        for (int i = 0; i < size; i++) {
            array.add(element.get());
        }
        return array.toString();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
