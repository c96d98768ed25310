package dev.remold.io.parquet;

import dev.remold.json.Nesting;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A node of a file's schema, with the levels at which its values are stored. */
final class Field {
    final SchemaElement element;
    final List<Field> children = new ArrayList<>();
    final List<String> path;
    final int definition;
    final int repetition;

    /** The columns under this field are those from {@code firstLeaf} to before {@code endLeaf}. */
    final int firstLeaf;

    final int endLeaf;

    private Field(Iterator<SchemaElement> elements, @Nullable Field parent, int firstLeaf, int maxDepth) {
        this.element = elements.next();
        this.firstLeaf = firstLeaf;
        path = new ArrayList<>();
        if (parent != null) {
            path.addAll(parent.path);
            path.add(name());
        }
        if (path.size() > maxDepth) {
            throw new DataException(Nesting.exceeded("the schema", maxDepth), Nesting.HELP);
        }
        definition = parent == null
                ? 0
                : parent.definition + (element.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1);
        repetition = parent == null ? 0 : parent.repetition + (isRepeated() ? 1 : 0);
        int next = firstLeaf;
        for (int i = 0; i < element.num_children; i++) {
            Field child = new Field(elements, this, next, maxDepth);
            children.add(child);
            next = child.endLeaf;
        }
        endLeaf = parent != null && children.isEmpty() ? next + 1 : next;
    }

    /** The root of a schema, which a footer lists depth first. */
    static Field root(List<SchemaElement> schema, int maxDepth) {
        return new Field(schema.iterator(), null, 0, maxDepth);
    }

    String name() {
        return element.name;
    }

    boolean isRepeated() {
        return element.repetition_type == FieldRepetitionType.REPEATED;
    }

    /** Whether the field has this annotation, in its older or its newer form. */
    boolean is(ConvertedType older, LogicalType._Fields newer) {
        return element.converted_type == older || is(newer);
    }

    boolean is(LogicalType._Fields annotation) {
        return element.logicalType != null && element.logicalType.getSetField() == annotation;
    }

    List<Field> leaves() {
        List<Field> leaves = new ArrayList<>();
        for (Field child : children) {
            leaves.addAll(child.children.isEmpty() ? List.of(child) : child.leaves());
        }
        return leaves;
    }

    ColumnDescriptor column() {
        return new ColumnDescriptor(path.toArray(new String[0]), type().asPrimitiveType(), repetition, definition);
    }

    /** Of the root: the schema as the column writers want it, without annotations. */
    MessageType message() {
        return new MessageType(name(), childTypes());
    }

    private List<Type> childTypes() {
        return children.stream().map(Field::type).toList();
    }

    private Type type() {
        Type.Repetition how = Type.Repetition.valueOf(element.repetition_type.name());
        if (!children.isEmpty()) {
            return new GroupType(how, name(), childTypes());
        }
        String physical = element.type.name();
        return new PrimitiveType(
                how,
                PrimitiveType.PrimitiveTypeName.valueOf(physical.equals("BYTE_ARRAY") ? "BINARY" : physical),
                element.type_length,
                name());
    }
}
