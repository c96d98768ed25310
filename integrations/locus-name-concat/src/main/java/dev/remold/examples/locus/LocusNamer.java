package dev.remold.examples.locus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.spi.Batch;
import dev.remold.spi.DataException;
import dev.remold.spi.Markers;
import dev.remold.spi.Transform;
import java.util.List;
import java.util.Locale;

/** Adds the column {@code title}, which is made of the three {@code fields}. */
record LocusNamer(List<String> fields, String title) implements Transform {
    private static final String MARKER = "transforms.data";

    @Override
    public Batch process(Batch batch, Markers markers) {
        List<String> missing = batch.missing(fields);
        if (!missing.isEmpty()) {
            throw failure("missing input columns: " + String.join(", ", missing), markers);
        }
        markers.clear(MARKER);
        return batch.withColumn(title, row -> locusName(row, markers));
    }

    private JsonNode locusName(JsonNode row, Markers markers) {
        String number = text(row, fields.get(0), markers);
        String genus = text(row, fields.get(1), markers);
        String species = text(row, fields.get(2), markers);
        if (number.isEmpty() || genus.isEmpty() || species.isEmpty()) {
            markers.warning(MARKER, "an input cell is empty, so the new column is null");
            return NullNode.instance;
        }
        return TextNode.valueOf(number + initial(genus) + initial(species));
    }

    private static String text(JsonNode row, String field, Markers markers) {
        JsonNode cell = row.path(field);
        if (cell.isContainerNode()) {
            throw failure("the column " + field + " holds a nested value", markers);
        }
        return cell.isNull() ? "" : cell.asText();
    }

    private static String initial(String text) {
        return text.substring(0, text.offsetByCodePoints(0, 1)).toUpperCase(Locale.ROOT);
    }

    private static DataException failure(String problem, Markers markers) {
        markers.error(MARKER, problem);
        return new DataException(problem, "check input_field1 to input_field3 against the input's columns");
    }
}
