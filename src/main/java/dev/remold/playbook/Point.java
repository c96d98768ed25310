package dev.remold.playbook;

import dev.remold.run.Stage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in the graph that every record of a stream passes. The points below an input form a tree. */
final class Point {
    final List<Destination> files = new ArrayList<>();

    /** The lookup tables that are made of these records. */
    final List<Channel> tables = new ArrayList<>();

    final List<Edge> edges = new ArrayList<>();

    /**
     * The way to another point: through stages, or through a program.
     *
     * @param table what the stages need whole before they can start
     */
    record Edge(
            List<Stage> stages,
            @Nullable Channel table,
            @Nullable Command program,
            Point end) {}

    Point through(List<Stage> stages, @Nullable Channel table) {
        return add(new Edge(stages, table, null, new Point()));
    }

    Point through(Command program) {
        return add(new Edge(List.of(), null, program, new Point()));
    }

    void leadTo(Point end) {
        add(new Edge(List.of(), null, null, end));
    }

    private Point add(Edge edge) {
        edges.add(edge);
        return edge.end();
    }
}
