package dev.remold.profile;

import dev.remold.io.RecordSource;
import dev.remold.json.Pointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The description of one collection. Not changed once made. */
public final class Dump {
    private final Origin origin;
    final Shape root;
    private final List<Row> rows = new ArrayList<>();

    Dump(Origin origin, Shape root) {
        this.origin = origin;
        this.root = root;
        if (root.count() > 0) {
            addRows(root, "", 0, List.of());
        }
    }

    private void addRows(Shape shape, String path, long outOf, List<Conflict> ofKey) {
        List<Conflict> conflicts = new ArrayList<>(ofKey);
        conflicts.addAll(Conflict.among(shape, path.isEmpty()));
        rows.add(new Row(path, shape.count(), outOf, Row.typesOf(shape), conflicts, note(shape)));
        Map<String, String> columns = new HashMap<>();
        for (Shape member : shape.members()) {
            String twin = path.isEmpty() ? columns.putIfAbsent(column(member.name), member.name) : null;
            List<Conflict> keyConflicts = new ArrayList<>();
            if (!Visible.clean(member.name).equals(member.name)) {
                keyConflicts.add(new Conflict("invisible characters in key", Visible.quote(member.name)));
            } else if (path.isEmpty() && member.name.isEmpty()) {
                keyConflicts.add(new Conflict("empty key", "a column needs a name"));
            }
            if (twin != null) {
                keyConflicts.add(new Conflict("keys differ only in case", "there is also " + Visible.quote(twin)));
            }
            addRows(member, path + "/" + Pointer.escape(member.name), shape.count(Kind.OBJECT), keyConflicts);
        }
        if (shape.anyMember != null) {
            addRows(shape.anyMember, path + "/{key}", 0, List.of());
        }
        if (shape.elements != null) {
            addRows(shape.elements, path + "/*", 0, List.of());
        }
    }

    /** What a database that ignores case takes a key for. */
    static String column(String key) {
        return key.toLowerCase(Locale.ROOT);
    }

    private static String note(Shape shape) {
        if (shape.traits.contains(Trait.CUT)) {
            return "what lies deeper is not described";
        }
        return shape.anyMember == null ? "" : "the keys are ids or too many, so {key} stands for them all";
    }

    public Origin origin() {
        return origin;
    }

    public long records() {
        return root.count();
    }

    /** The pointer to the records inside their wrapper; empty without one. */
    public String recordsAt() {
        return Pointer.textOf(origin.wrapper());
    }

    /** Each path before those below it, from the record's own. */
    public List<Row> rows() {
        return rows;
    }

    /** The line above the paths. */
    String summary() {
        long conflicts = rows.stream().mapToLong(row -> row.conflicts().size()).sum();
        return Counts.of(records(), "record") + (origin.wrapper().isEmpty() ? "" : " at " + Visible.escape(recordsAt()))
                + ", " + Counts.of(Math.max(0, rows.size() - 1), "path") + ", " + Counts.of(conflicts, "conflict");
    }

    /** Names what the wrapper holds besides the records; empty if nothing. */
    String leftOut() {
        return origin.leftOut().isEmpty()
                ? ""
                : "Outside the records, and left out: " + Visible.escape(String.join(", ", origin.leftOut()))
                        + (origin.leftOut().size() == RecordSource.MAX_PASSED_OVER ? ", and any that follow" : "");
    }
}
