package dev.remold.profile;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** The shapes of the records that one worker has seen. It looks less closely when there would be too many paths. */
final class Survey {
    static final int MAX_PATHS = 20_000;

    /** Moments from here on have no final place yet. */
    private static final long UNPLACED = Long.MAX_VALUE / 2;

    /** How many different keys an object may have before they count as one, and how deep values are entered. */
    private record Detail(int keys, int depth) {}

    /** The first has room for the widest table that PostgreSQL takes. The last leaves under a thousand paths. */
    private static final List<Detail> DETAILS = List.of(
            new Detail(1600, 64),
            new Detail(400, 64),
            new Detail(100, 64),
            new Detail(50, 16),
            new Detail(30, 8),
            new Detail(30, 4),
            new Detail(30, 2));

    private final List<Moment> unplaced = new ArrayList<>();
    private int level;
    private int paths;
    private int ceiling = MAX_PATHS;
    Shape root = new Shape(this, "", 0, now());

    void add(JsonNode record) {
        root.visit(record);
        shrink();
    }

    void add(Survey other) {
        if (other.level > level) {
            level = other.level;
            rebuild();
        }
        root.add(other.root);
        shrink();
    }

    private void shrink() {
        while (ceiling > MAX_PATHS) {
            rebuild();
        }
    }

    private void rebuild() {
        Shape old = root;
        paths = 0;
        ceiling = MAX_PATHS;
        root = new Shape(this, "", 0, old.firstSeen);
        root.add(old);
    }

    /** In the middle of a record only new paths heed the lesser detail. The others follow after it. */
    void countPaths(int more) {
        paths += more;
        if (paths > ceiling && level + 1 < DETAILS.size()) {
            level++;
            ceiling += MAX_PATHS / 2;
        }
    }

    int paths() {
        return paths;
    }

    int maxKeys() {
        return DETAILS.get(level).keys();
    }

    int maxDepth() {
        return DETAILS.get(level).depth();
    }

    Moment now() {
        Moment moment = new Moment(UNPLACED + unplaced.size());
        unplaced.add(moment);
        return moment;
    }

    /** Numbers the moments of the finished batch from {@code next} on, and gives the number after them. */
    long place(long next) {
        long order = next;
        for (Moment moment : unplaced) {
            moment.order = order++;
        }
        unplaced.clear();
        return order;
    }

    /** For a survey that only adds up others: its own moments have all given way to theirs. */
    void forgetMoments() {
        unplaced.clear();
    }
}
