package dev.remold.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Seeded records of several shapes. */
final class Shapes {
    private static final List<String> PLAIN = List.of("alder", "Birch", "cedar", "fir", "larch", "maple", "oak", "yew");
    private static final List<String> ESCAPED = List.of("\"a\"", "C:\\dir", "\n", "\t", "\u0001", "a/b");
    private static final List<String> FOREIGN =
            List.of("\u6771\u4eac", "Gr\u00f6\u00dfe", "\u0434\u043e\u043c", "\ud83c\udf32", "\u05d0\u05d1");

    private final Random random = new Random(1);

    /** The record of this number in a shape such as {@code wide}. */
    ObjectNode record(String shape, long id) {
        ObjectNode record = flat(id);
        switch (shape) {
            case "flat" -> {}
            case "events" -> {
                record.putObject("_id").put("$oid", "65e6f0a1b2c3" + (100_000_000_000L + id));
                record.putObject("userInfo").put("firstName", words(PLAIN, 1)).putNull("lastName");
                record.putArray("items").add(item()).add(item());
            }
            case "wide" -> random.ints(600, 0, 5000).forEach(n -> record.put("field_" + n, n));
            case "sparse" -> random.ints(600, 0, 1500).forEach(n -> record.put("field_" + n, n));
            case "deep" -> {
                ObjectNode inner = record;
                for (int level = 0; level < 60; level++) {
                    inner = inner.put("level", level).putObject("next");
                }
            }
            case "long" -> record.put("text", words(PLAIN, 20_000));
            case "escapes" -> record.put("text", words(ESCAPED, 80));
            case "foreign" -> record.put("text", words(FOREIGN, 80));
            case "floats" -> {
                ArrayNode values = record.putArray("values");
                random.doubles(40).forEach(values::add);
            }
            case "spans" -> record.put("from", 10 * id).put("to", 10 * id + random.nextInt(200));
            case "texts" ->
                record.put("json", item().toString())
                        .put("pairs", "a=" + words(PLAIN, 1) + ";b=" + id)
                        .put("flag", random.nextBoolean() ? "yes" : "no")
                        .put("padded", "  " + words(PLAIN, 2) + " ");
            default -> throw new IllegalArgumentException("no shape is named " + shape);
        }
        return record;
    }

    private ObjectNode flat(long id) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("id", id)
                .put("kind", words(PLAIN, 1))
                .put("user", "u" + random.nextInt(50_000))
                .put("price", random.nextInt(1000) + "." + (10 + random.nextInt(90)))
                .put(
                        "at",
                        Instant.ofEpochSecond(1_500_000_000 + random.nextInt(200_000_000))
                                .toString())
                .put("day", (1 + random.nextInt(28)) + " Mar " + (2000 + random.nextInt(25)))
                .put("text", words(PLAIN, 6));
    }

    private ObjectNode item() {
        return JsonNodeFactory.instance.objectNode().put("sku", words(PLAIN, 1)).put("count", "" + random.nextInt(9));
    }

    private String words(List<String> choices, int count) {
        return random.ints(count, 0, choices.size()).mapToObj(choices::get).collect(Collectors.joining(" "));
    }
}
