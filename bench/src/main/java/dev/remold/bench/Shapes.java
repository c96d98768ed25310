package dev.remold.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Seeded inputs of several shapes. */
final class Shapes {
    private static final List<String> PLAIN = List.of("alder", "Birch", "cedar", "fir", "larch", "maple", "oak", "yew");
    private static final List<String> ESCAPED = List.of("\"a\"", "C:\\dir", "\n", "\t", "\u0001", "a/b");
    private static final List<String> FOREIGN =
            List.of("\u6771\u4eac", "Gr\u00f6\u00dfe", "\u0434\u043e\u043c", "\ud83c\udf32", "\u05d0\u05d1");

    private final Random random = new Random(1);

    /** Writes the file that a name such as {@code wide.jsonl} or {@code flat.xml} stands for. */
    void write(String name, Path file, long size) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(name.endsWith(".xml") ? "<rows>\n" : "");
            out.write(name.endsWith(".sql") ? "COPY t (" + String.join(", ", keys(flat(0))) + ") FROM stdin;\n" : "");
            for (long id = 1, written = 0; written < size; id++) {
                String text = text(name, id) + "\n";
                out.write(text);
                written += text.length();
            }
            out.write(name.endsWith(".xml") ? "</rows>\n" : name.endsWith(".sql") ? "\\.\n" : "");
        }
    }

    private String text(String name, long id) {
        return switch (name) {
            case "flat.xml" ->
                flat(id).propertyStream()
                        .map(each -> "<" + each.getKey() + ">" + each.getValue().asText() + "</" + each.getKey() + ">")
                        .collect(Collectors.joining("", "<row>", "</row>"));
            case "flat.sql" -> flat(id).valueStream().map(each -> each.asText()).collect(Collectors.joining("\t"));
            case "flat.yaml" ->
                flat(id).propertyStream()
                        .map(each -> each.getKey() + ": " + each.getValue())
                        .collect(Collectors.joining("\n  ", "- ", ""));
            case "pretty.jsonl" -> record("events.jsonl", id).toPrettyString();
            default -> record(name, id).toString();
        };
    }

    private ObjectNode record(String name, long id) {
        ObjectNode record = flat(id);
        switch (name) {
            case "flat.jsonl" -> {}
            case "events.jsonl" -> {
                record.putObject("_id").put("$oid", "65e6f0a1b2c3" + (100_000_000_000L + id));
                record.putObject("userInfo").put("firstName", words(PLAIN, 1)).putNull("lastName");
                record.putArray("items").add(item()).add(item());
            }
            case "wide.jsonl" -> random.ints(600, 0, 5000).forEach(n -> record.put("field_" + n, n));
            case "deep.jsonl" -> {
                ObjectNode inner = record;
                for (int level = 0; level < 60; level++) {
                    inner = inner.put("level", level).putObject("next");
                }
            }
            case "long.jsonl" -> record.put("text", words(PLAIN, 20_000));
            case "escapes.jsonl" -> record.put("text", words(ESCAPED, 80));
            case "foreign.jsonl" -> record.put("text", words(FOREIGN, 80));
            case "floats.jsonl" -> {
                ArrayNode values = record.putArray("values");
                random.doubles(40).forEach(values::add);
            }
            default -> throw new IllegalArgumentException("no input is named " + name);
        }
        return record;
    }

    private ObjectNode flat(long id) {
        return Engine.MAPPER
                .createObjectNode()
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
        return Engine.MAPPER.createObjectNode().put("sku", words(PLAIN, 1)).put("count", "" + random.nextInt(9));
    }

    private String words(List<String> choices, int count) {
        return random.ints(count, 0, choices.size()).mapToObj(choices::get).collect(Collectors.joining(" "));
    }

    private static List<String> keys(ObjectNode record) {
        return record.propertyStream().map(each -> each.getKey()).toList();
    }
}
