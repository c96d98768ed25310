package dev.remold.database;

import static dev.remold.database.Dialect.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The SQL that defines and fills tables. */
public final class Statements {
    private final Dialect dialect;

    public Statements(Dialect dialect) {
        this.dialect = dialect;
    }

    /** The quoted table with its columns, as {@code INSERT} and {@code COPY} name them. */
    static String target(Table table) {
        StringJoiner names = new StringJoiner(", ", quote(table.name()) + " (", ")");
        table.columns().forEach(column -> names.add(quote(column.name())));
        return names.toString();
    }

    String create(Table table) {
        StringJoiner columns = new StringJoiner(",\n  ", "CREATE TABLE " + quote(table.name()) + " (\n  ", "\n)");
        for (Table.Column column : table.columns()) {
            String constraint = column.role() == Table.Role.DATA ? "" : " NOT NULL";
            if (dialect == Dialect.SQLITE && column.role() == Table.Role.KEY) {
                constraint += " PRIMARY KEY";
            } else if (dialect == Dialect.SQLITE
                    && table.parent() != null
                    && column.name().equals(Table.PARENT_ROW)) {
                constraint += references(table.parent());
            }
            columns.add(quote(column.name()) + " " + column.type() + constraint);
        }
        if (dialect == Dialect.SQLITE && table.parent() != null) {
            columns.add(unique());
        }
        return columns.toString();
    }

    /** What follows the rows. PostgreSQL checks keys much faster all at once; SQLite cannot add them later. */
    List<String> constrain(Table table) {
        List<String> statements = new ArrayList<>();
        String add = "ALTER TABLE " + quote(table.name()) + " ADD ";
        if (dialect == Dialect.POSTGRESQL && table.columns().get(0).role() == Table.Role.KEY) {
            statements.add(add + "PRIMARY KEY (" + quote(Table.ROW) + ")");
        }
        if (dialect == Dialect.POSTGRESQL && table.parent() != null) {
            statements.add(add + unique());
            statements.add(add + "FOREIGN KEY (" + quote(Table.PARENT_ROW) + ")" + references(table.parent()));
        }
        return statements;
    }

    private static String unique() {
        return "UNIQUE (" + quote(Table.PARENT_ROW) + ", " + quote(Table.INDEX) + ")";
    }

    private static String references(String parent) {
        return " REFERENCES " + quote(parent) + " (" + quote(Table.ROW) + ")";
    }

    /** The statements that define the tables, as a script. */
    public String script(List<Table> tables) {
        StringJoiner script = new StringJoiner("\n");
        for (Table table : tables) {
            StringBuilder statements = new StringBuilder(create(table)).append(";\n");
            constrain(table).forEach(statement -> statements.append(statement).append(";\n"));
            script.add(statements);
        }
        return script.toString();
    }
}
