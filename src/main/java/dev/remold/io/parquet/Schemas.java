package dev.remold.io.parquet;

import dev.remold.io.table.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.LogicalTypes;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Chooses for each place in the records a Parquet type that holds all its values exactly, and JSON if no other does. */
final class Schemas {
    private static final int LONG_DIGITS = 18;
    private static final int MAX_DIGITS = 38;
    static final int DECIMAL_BYTES = 16;

    /** A value with more nested fields than this has keys that are data. */
    private static final int MAX_ELEMENTS = 2000;

    private Schemas() {}

    static List<SchemaElement> of(Shape records) {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(records.members().size()));
        records.members().forEach((name, shape) -> schema.addAll(field(name, shape)));
        return schema;
    }

    private static List<SchemaElement> field(String name, Shape shape) {
        List<SchemaElement> elements = new ArrayList<>();
        Shape inside = shape.elements();
        if (shape.kinds().equals(Set.of(Shape.Kind.OBJECT)) && !shape.members().isEmpty()) {
            elements.add(optional(name).setNum_children(shape.members().size()));
            shape.members().forEach((member, its) -> elements.addAll(field(member, its)));
        } else if (shape.kinds().equals(Set.of(Shape.Kind.ARRAY)) && inside != null) {
            elements.add(optional(name)
                    .setNum_children(1)
                    .setConverted_type(ConvertedType.LIST)
                    .setLogicalType(LogicalTypes.LIST));
            elements.add(new SchemaElement("list").setNum_children(1).setRepetition_type(FieldRepetitionType.REPEATED));
            elements.addAll(field("element", inside));
        }
        return elements.isEmpty() || elements.size() - 1 > MAX_ELEMENTS
                ? List.of(leaf(optional(name), shape))
                : elements;
    }

    private static SchemaElement optional(String name) {
        return new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    }

    private static SchemaElement leaf(SchemaElement column, Shape shape) {
        Set<Shape.Kind> kinds = shape.kinds();
        if (Set.of(Shape.Kind.STRING).containsAll(kinds)) {
            return text(
                    column, shape.texts().size() == 1 ? shape.texts().iterator().next() : Shape.Text.PLAIN);
        }
        if (kinds.equals(Set.of(Shape.Kind.BOOLEAN))) {
            return column.setType(Type.BOOLEAN);
        }
        if (kinds.equals(Set.of(Shape.Kind.LONG))) {
            return column.setType(Type.INT64);
        }
        if (shape.isNumeric()) {
            long digits = shape.integerDigits() + shape.scale();
            if (kinds.contains(Shape.Kind.FLOAT) && shape.fitsDouble() && shape.integersFitDouble()) {
                return column.setType(Type.DOUBLE);
            }
            if (digits <= MAX_DIGITS) {
                return decimal(column, (int) digits, (int) shape.scale());
            }
        }
        return column.setType(Type.BYTE_ARRAY)
                .setConverted_type(ConvertedType.JSON)
                .setLogicalType(LogicalTypes.JSON);
    }

    private static SchemaElement text(SchemaElement column, Shape.Text kind) {
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        return switch (kind) {
            case PLAIN ->
                column.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalTypes.UTF8);
            case DATE ->
                column.setType(Type.INT32).setConverted_type(ConvertedType.DATE).setLogicalType(LogicalTypes.DATE);
            case TIME -> column.setType(Type.INT64).setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
            case LOCAL_DATE_TIME, OFFSET_DATE_TIME ->
                column.setType(Type.INT64)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(kind == Shape.Text.OFFSET_DATE_TIME, micros)));
        };
    }

    private static SchemaElement decimal(SchemaElement column, int digits, int scale) {
        column.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(digits)
                .setScale(scale)
                .setLogicalType(LogicalTypes.DECIMAL(scale, digits));
        return digits <= LONG_DIGITS
                ? column.setType(Type.INT64)
                : column.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(DECIMAL_BYTES);
    }
}
