package dev.remold.database;

import static java.util.Objects.requireNonNull;

import dev.remold.database.Layout.Cell;
import dev.remold.database.Layout.From;
import dev.remold.database.Table.Role;
import dev.remold.io.table.Rows;
import dev.remold.io.table.Shape;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays out one table, and those below it, once the shape of all its rows is known. */
final class Designer {
    /** Collects what the user should know about the choices, and the pointers that became columns. */
    record Findings(List<String> warnings, Set<String> pointers) {}

    private final Dialect dialect;
    private final Findings findings;
    private final String name;
    private final String pointer;
    private final Fields fields;
    private final List<Table.Column> columns = new ArrayList<>();
    private final List<Cell> cells = new ArrayList<>();
    private final List<Layout> children = new ArrayList<>();

    /** What each folded column name is taken by. */
    private final Map<String, String> taken = new HashMap<>();

    /** @param pointer leads from a record to the objects that are this table's rows */
    Designer(Dialect dialect, Findings findings, String name, String pointer, Fields fields) {
        this.dialect = dialect;
        this.findings = findings;
        this.name = name;
        this.pointer = pointer;
        this.fields = fields;
    }

    /** @param field the parent's field that holds the rows */
    Layout design(Shape rows, @Nullable String parent, String field) {
        if (rows.isCrowded()) {
            throw new DataException(
                    "the objects at " + pointer + " have too many different fields for a child table",
                    "if the keys are data, make them values in a rule, such as with jq's to_entries");
        }
        Map<String, Shape> members = new LinkedHashMap<>(rows.members());
        for (String declared : fields.declaredNames()) {
            if (members.putIfAbsent(declared, Shape.EMPTY) == null && rows.count() > 0) {
                warn("the schema gives a type to " + pointer + Rows.pointer(declared) + ", which no record has");
            }
        }
        ExistingTable existing = fields.existing;
        boolean isKeyed = existing != null
                ? existing.isKeyed()
                : (members.isEmpty() && parent == null)
                        || members.entrySet().stream().anyMatch(each -> isChild(each.getKey(), each.getValue()));
        if (isKeyed) {
            addLink(Table.ROW, From.ROW, Role.KEY);
        }
        if (parent != null) {
            addLink(Table.PARENT_ROW, From.PARENT_ROW, Role.LINK);
            addLink(Table.INDEX, From.INDEX, Role.LINK);
        }
        members.forEach(this::addField);
        if (columns.size() > dialect.maxColumns) {
            throw new DataException(
                    "the table " + Dialect.quote(name) + " would have " + columns.size() + " columns, and "
                            + dialect.product + " allows " + dialect.maxColumns,
                    "if the keys are data, nest them under one field with a rule, which gives a JSON column");
        }
        return new Layout(new Table(name, columns, parent, rows.count()), field, cells, children);
    }

    private boolean isChild(String field, Shape values) {
        Fields elements = fields.get(field).elements();
        return elements != null && (elements.existing != null ? values.count() > 0 : Inference.isTable(values));
    }

    private void addField(String field, Shape values) {
        Fields.Field settled = fields.get(field);
        String at = pointer + Rows.pointer(field);
        findings.pointers.add(at);
        if (isChild(field, values)) {
            addChild(field, values, requireNonNull(settled.elements()));
        } else if (settled.column() != null) {
            ColumnType type = settled.column().type();
            add(settled.column().name(), type, new Cell(From.VALUE, field, type.kind()), Role.DATA, at);
        } else if (fields.existing == null) {
            String column = dialect.columnName(field);
            ColumnType type = settled.declared() == null ? infer(values, column) : declared(settled, values, at);
            add(column, type, new Cell(From.VALUE, field, type.kind()), Role.DATA, at);
            if (!column.equals(field)) {
                warn(dialect.product + " allows no column named " + Dialect.quote(field) + ", so it is "
                        + Dialect.quote(column));
            }
        }
    }

    private ColumnType declared(Fields.Field settled, Shape values, String at) {
        ColumnType type = requireNonNull(settled.declared());
        if (!type.equals(ColumnType.DATETIME)) {
            return type;
        }
        if (Inference.mixesZones(values)) {
            throw new DataException(
                    "of the dates at " + at + ", some have an offset from UTC and some have none",
                    "give them all a zone with a rule, or declare TIMESTAMPTZ to have those without one read as UTC");
        }
        return ColumnType.of(Inference.kindOf(values, dialect) == Kind.TIMESTAMP ? Kind.TIMESTAMP : Kind.INSTANT);
    }

    private ColumnType infer(Shape values, String column) {
        Kind kind = Inference.kindOf(values, dialect);
        String subject = "the column " + Dialect.quote(column);
        if (Inference.mixesTypes(values)) {
            warn(subject + " has values of several types, so it holds them as JSON, strings with their quotes");
        } else if (kind == Kind.TEXT && values.texts().size() > 1) {
            warn(subject + " holds its dates as text, because "
                    + (Inference.mixesZones(values) ? "only some have an offset from UTC" : "it has other values too"));
        } else if (kind == Kind.DECIMAL && dialect == Dialect.SQLITE) {
            warn(subject + " holds its numbers as text, because SQLite would round some of them");
        }
        return ColumnType.of(kind);
    }

    private void addChild(String field, Shape arrays, Fields elements) {
        String stem = dialect.stem(field);
        Cell length = new Cell(From.LENGTH, field, Kind.INTEGER);
        add(
                stem + Table.COUNT,
                ColumnType.of(Kind.INTEGER),
                length,
                Role.DATA,
                "the length of " + pointer + Rows.pointer(field));
        children.add(new Designer(
                        dialect,
                        findings,
                        dialect.childName(name, stem),
                        pointer + Fields.elementPointer(field),
                        elements)
                .design(requireNonNull(arrays.elements()), name, field));
    }

    private void addLink(String column, From from, Role role) {
        add(column, ColumnType.of(Kind.INTEGER), new Cell(from, "", Kind.INTEGER), role, "the link between tables");
    }

    private void add(String column, ColumnType type, Cell cell, Role role, String source) {
        String rival = taken.put(dialect.fold(column), source);
        if (rival != null) {
            throw new DataException(
                    rival + " and " + source + " would share the column " + Dialect.quote(column) + " of the table "
                            + Dialect.quote(name),
                    "rename a field with a rule; "
                            + (dialect == Dialect.SQLITE
                                    ? "SQLite ignores the case of names"
                                    : "PostgreSQL cuts names to 63 bytes"));
        }
        columns.add(new Table.Column(column, dialect.typeName(type), role));
        cells.add(cell);
    }

    private void warn(String warning) {
        findings.warnings.add("table " + Dialect.quote(name) + ": " + warning);
    }
}
