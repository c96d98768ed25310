package dev.remold.database;

import dev.remold.io.Limits;
import dev.remold.io.table.RecordSpool;
import dev.remold.spi.DataException;
import dev.remold.spi.InputOutputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends a spooled collection to its table and child tables, creating them unless it appends. */
final class Transfer {
    private final Session session;
    private final Statements statements;
    private final RecordSpool spool;
    private final boolean appends;
    private final Limits limits;
    private final Map<String, Long> lastKeys = new HashMap<>();

    Transfer(Session session, Dialect dialect, RecordSpool spool, boolean appends, Limits limits) {
        this.session = session;
        this.statements = new Statements(dialect);
        this.spool = spool;
        this.appends = appends;
        this.limits = limits;
    }

    void send(Layout layout) {
        layout.tables().forEach(appends ? this::noteLastKey : this::create);
        send(List.of(layout));
    }

    private void noteLastKey(Table table) {
        if (table.columns().stream().anyMatch(column -> column.role() == Table.Role.KEY)) {
            lastKeys.put(table.name(), session.lastRow(table.name()));
        }
    }

    private void create(Table table) {
        if (table.parent() != null && !session.columns(table.name()).isEmpty()) {
            throw new InputOutputException(
                    "the table " + Dialect.quote(table.name()) + " exists already, and is not a child table of "
                            + Dialect.quote(table.parent()),
                    "drop or rename it, or choose another name with --table");
        }
        session.execute(statements.create(table));
    }

    private void send(List<Layout> path) {
        Layout layout = path.get(path.size() - 1);
        Table table = layout.table();
        if (table.rows() > 0) {
            if (table.columns().isEmpty()) {
                throw new DataException(
                        "no record has a field that is a column of the table " + Dialect.quote(table.name()),
                        "check the rules and the table's name");
            }
            session.insert(
                    table,
                    !appends,
                    new TableRows(
                            spool,
                            path,
                            each -> lastKeys.getOrDefault(each.table().name(), 0L),
                            limits.maxDepth()));
        }
        if (!appends) {
            statements.constrain(table).forEach(session::execute);
        }
        for (Layout child : layout.children()) {
            List<Layout> longer = new ArrayList<>(path);
            longer.add(child);
            send(longer);
        }
    }
}
