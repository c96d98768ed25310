package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.Limits;
import dev.remold.io.csv.TextLayout;
import dev.remold.io.csv.TextRows;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Members;
import dev.remold.lang.template.Template;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import dev.remold.spill.Scratch;
import dev.remold.spill.TextMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of a {@code lookup}, with only the columns that the step takes. What does not fit memory is on disk. */
final class LookupTable {
    private static final List<String> KINDS = List.of("tsv", "json", "table", "pipeline");

    private final Options source;
    private final List<String> copied;

    /** The column that {@code replace} takes; null when the step needs none. */
    private final @Nullable String value;

    private final String[] kept;
    private final Once<TextMap> rows;

    LookupTable(Options options, List<String> copied) {
        List<String> given = KINDS.stream().filter(options::has).toList();
        if (given.size() != 1) {
            throw options.mistake(
                    given.isEmpty() ? "table" : given.get(1),
                    "a lookup needs exactly one table",
                    "give it one of " + String.join(", ", KINDS));
        }
        String kind = given.get(0);
        this.source = options.within(kind);
        this.copied = copied;
        boolean takesValue = options.has("replace") && (copied.isEmpty() || source.has("value"));
        this.value = kind.equals("table") ? "value" : takesValue ? source.name("value") : null;
        this.kept = Stream.concat(copied.stream(), Stream.ofNullable(value))
                .distinct()
                .toArray(String[]::new);
        BiConsumer<TextMap, Limits> reader =
                switch (kind) {
                    case "tsv" -> tsv(options.under("tsv", () -> TextLayout.ofLookup(source.json)));
                    case "json" -> json();
                    case "table" -> inline();
                    default -> pipeline();
                };
        this.rows = new Once<>(output -> {
            Scratch space = Scratch.of(output).lasting();
            TextMap map = new TextMap(space);
            reader.accept(map, space.limits);
            return map;
        });
    }

    TextMap rows(Output output) {
        return rows.get(output);
    }

    boolean hasValue() {
        return value != null;
    }

    @Nullable
    JsonNode value(JsonNode row) {
        return value == null ? null : row.get(value);
    }

    @Nullable
    JsonNode copied(JsonNode row, int index) {
        return row.get(copied.get(index));
    }

    private BiConsumer<TextMap, Limits> inline() {
        Map<String, JsonNode> entries = new LinkedHashMap<>();
        for (String key : source.keys()) {
            entries.put(key, JsonObject.wrap(new String[] {"value"}, new JsonNode[] {
                TextNode.valueOf(Template.text(source.json.path(key)))
            }));
        }
        return (map, limits) -> entries.forEach(map::put);
    }

    private BiConsumer<TextMap, Limits> pipeline() {
        String from = source.text("from");
        Iterable<JsonNode> stream = source.host.stream(from)
                .orElseThrow(() -> source.mistake(
                        "from",
                        "there is no input or pipeline named \"" + from + "\"",
                        "name one of the playbook's; other rules take a tsv, json or table"));
        return objects(from, (limits, each) -> stream.forEach(each));
    }

    private BiConsumer<TextMap, Limits> json() {
        Path file = source.input();
        return objects(file.toString(), (limits, each) -> TableFile.readJsonLines(file, limits, each));
    }

    private BiConsumer<TextMap, Limits> objects(String name, BiConsumer<Limits, Consumer<JsonNode>> rowsOf) {
        String key = source.name("key");
        return (map, limits) -> {
            Set<String> unseen = new LinkedHashSet<>(value == null ? List.of(key) : List.of(key, value));
            List<String> firstColumns = new ArrayList<>();
            boolean[] hasTextKey = {false};
            rowsOf.accept(limits, row -> {
                hasTextKey[0] |= row.path(key).isTextual();
                if (!unseen.isEmpty()) {
                    unseen.removeIf(row::has);
                    if (firstColumns.isEmpty()) {
                        row.fieldNames().forEachRemaining(firstColumns::add);
                    }
                }
                put(map, row, key);
            });
            if (!unseen.isEmpty() && !firstColumns.isEmpty()) {
                throw noColumn(name, unseen.iterator().next(), firstColumns);
            }
            if (!hasTextKey[0] && !firstColumns.isEmpty()) {
                throw new DataException(
                        "no row of the table " + name + " has a string under \"" + key + "\", so nothing can match",
                        "make the keys strings in a pipeline, with project and \"{{row." + key + "}}\"");
            }
        };
    }

    private BiConsumer<TextMap, Limits> tsv(TextLayout layout) {
        Path file = source.input();
        String named = source.has("key") ? source.name("key") : null;
        return (map, limits) -> {
            String[] key = {named};
            TableFile.read(
                    file,
                    (in, name) -> {
                        TextRows table = new TextRows(in, name, layout, limits);
                        List<String> columns = table.columns();
                        for (String column : Arrays.asList(named, value)) {
                            if (column != null && !columns.isEmpty() && !columns.contains(column)) {
                                throw noColumn(name, column, columns);
                            }
                        }
                        if (!columns.isEmpty() && kept.length > 0 && Collections.disjoint(columns, List.of(kept))) {
                            throw noColumn(name, kept[0], columns);
                        }
                        key[0] = named == null && !columns.isEmpty() ? columns.get(0) : named;
                        return table;
                    },
                    row -> put(map, row, key[0]));
        };
    }

    private void put(TextMap map, JsonNode row, String key) {
        if (row.path(key).isTextual()) {
            map.put(row.path(key).textValue(), Members.only(row, kept));
        }
    }

    private static DataException noColumn(String table, String column, List<String> columns) {
        return new DataException(Diagnostic.of("the table " + table + " has no column \"" + column + "\"")
                .withHelp("check key, value and copy; it has "
                        + Json.shorten(TextNode.valueOf(String.join(", ", columns)), 200))
                .suggesting(column, columns));
    }
}
