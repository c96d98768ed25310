package dev.remold.database;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table that the database has, with the child tables that an earlier load made for it.
 *
 * @param columns by folded name
 * @param children by the folded name of their count column
 */
record ExistingTable(String name, Map<String, Session.Existing> columns, Map<String, ExistingTable> children) {
    static @Nullable ExistingTable find(Session session, Dialect dialect, String name) {
        return find(session, dialect, name, Table.CHILD_LEVELS);
    }

    private static @Nullable ExistingTable find(Session session, Dialect dialect, String name, int levels) {
        Map<String, Session.Existing> columns = new LinkedHashMap<>();
        session.columns(name).forEach(column -> columns.put(dialect.fold(column.name()), column));
        Map<String, ExistingTable> children = new LinkedHashMap<>();
        for (String column : columns.keySet()) {
            if (levels > 0 && columns.containsKey(Table.ROW) && column.endsWith(Table.COUNT)) {
                String childName = dialect.childName(name, column.substring(0, column.length() - Table.COUNT.length()));
                ExistingTable child = childName.equals(name) ? null : find(session, dialect, childName, levels - 1);
                if (child != null && child.columns.keySet().containsAll(List.of(Table.PARENT_ROW, Table.INDEX))) {
                    children.put(column, child);
                }
            }
        }
        return columns.isEmpty() ? null : new ExistingTable(name, columns, children);
    }

    /** Whether {@link Table#ROW} is a key that a load made, and so no field's column. */
    boolean isKeyed() {
        return columns.containsKey(Table.ROW) && (!children.isEmpty() || columns.size() == 1);
    }

    void drop(Session session) {
        children.values().forEach(child -> child.drop(session));
        session.drop(name);
    }
}
