package dev.remold.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.CollectionTransformation;
import dev.remold.Database;
import dev.remold.LoadSummary;
import dev.remold.Profile;
import dev.remold.Source;
import dev.remold.json.Json;
import dev.remold.json.Ordering;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real exports of MongoDB, where they lie beside the project. */
class SharedDumpsTest extends BothDatabases {
    @ParameterizedTest
    @ValueSource(strings = {"grades.json", "products.json", "restaurant.json"})
    void everyValueArrivesWithoutRulesAndWithDraftedOnes(String name) throws IOException {
        Path dump = Path.of("../shared/dumps", name);
        assumeTrue(Files.exists(dump));
        check(dump, CollectionTransformation.builder().build());
        check(dump, CollectionTransformation.fromYaml(Profile.of(dump).suggestRules()));
    }

    private void check(Path dump, CollectionTransformation rules) throws IOException {
        List<String> lines = Files.readAllLines(dump).stream()
                .filter(line -> !line.isBlank())
                .toList();
        List<JsonNode> records = rules.apply(lines.stream().map(Json::parse)).toList();
        assertThat(records).hasSameSizeAs(lines);
        LoadSummary.Table table = Database.of(db.address)
                .load(rules, Source.of(dump), REPLACE)
                .tables()
                .get(0);

        List<String> names =
                table.columns().stream().map(LoadSummary.Column::name).toList();
        records.forEach(record -> assertThat(names).containsAll(record::fieldNames));
        for (LoadSummary.Column column : table.columns()) {
            List<JsonNode> expected = records.stream()
                    .map(record -> record.has(column.name()) ? record.get(column.name()) : NullNode.instance)
                    .toList();
            assertThat(db.query("SELECT " + Dialect.quote(column.name()) + " FROM t", row -> cell(row, column)))
                    .usingElementComparator(Ordering::compare)
                    .isEqualTo(expected);
        }
    }

    private static JsonNode cell(ResultSet row, LoadSummary.Column column) throws SQLException {
        if (row.getObject(1) == null) {
            return NullNode.instance;
        }
        return switch (column.type().toLowerCase(Locale.ROOT)) {
            case "text" -> TextNode.valueOf(row.getString(1));
            case "boolean" -> BooleanNode.valueOf(row.getBoolean(1));
            case "real" -> DoubleNode.valueOf(row.getDouble(1));
            default -> Json.parse(row.getString(1));
        };
    }
}
