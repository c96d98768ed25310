package dev.remold.database;

import dev.remold.io.table.Shape;
import java.util.Set;

/** Chooses the narrowest kind of column that holds all of a field's values exactly. */
final class Inference {
    private Inference() {}

    static Kind kindOf(Shape values, Dialect dialect) {
        Set<Shape.Kind> kinds = values.kinds();
        if (values.isNumeric()) {
            return number(values, dialect);
        }
        if (kinds.isEmpty() || kinds.equals(Set.of(Shape.Kind.STRING))) {
            return text(values.texts());
        }
        return kinds.equals(Set.of(Shape.Kind.BOOLEAN)) ? Kind.BOOLEAN : Kind.JSON;
    }

    private static Kind number(Shape values, Dialect dialect) {
        Set<Shape.Kind> kinds = values.kinds();
        if (kinds.equals(Set.of(Shape.Kind.LONG))) {
            return Kind.INTEGER;
        }
        // PostgreSQL's decimals give back the very digits. SQLite's are text, which would not sort as numbers do.
        boolean floatsFit = dialect == Dialect.SQLITE ? values.spellsDouble() : values.fitsDouble();
        return floatsFit && values.integersFitDouble() ? Kind.DOUBLE : Kind.DECIMAL;
    }

    private static Kind text(Set<Shape.Text> texts) {
        if (texts.size() != 1) {
            return Kind.TEXT;
        }
        return switch (texts.iterator().next()) {
            case PLAIN -> Kind.TEXT;
            case DATE -> Kind.DATE;
            case TIME -> Kind.TIME;
            case LOCAL_DATE_TIME -> Kind.TIMESTAMP;
            case OFFSET_DATE_TIME -> Kind.INSTANT;
        };
    }

    /** Whether some dates have an offset and some have none, so that no timestamp column holds them all as they are. */
    static boolean mixesZones(Shape values) {
        return values.texts().containsAll(Set.of(Shape.Text.LOCAL_DATE_TIME, Shape.Text.OFFSET_DATE_TIME));
    }

    /** Whether a JSON column was chosen because the values are of several types, not because they are nested. */
    static boolean mixesTypes(Shape values) {
        return values.kinds().size() > 1
                && !values.isNumeric()
                && !Set.of(Shape.Kind.ARRAY, Shape.Kind.OBJECT).containsAll(values.kinds());
    }

    /** Whether the values are arrays, of objects only, that a table can be made of. */
    static boolean isTable(Shape values) {
        Shape elements = values.elements();
        return values.kinds().equals(Set.of(Shape.Kind.ARRAY))
                && elements != null
                && elements.kinds().equals(Set.of(Shape.Kind.OBJECT))
                && !elements.hasNulls()
                && !elements.isCrowded();
    }
}
