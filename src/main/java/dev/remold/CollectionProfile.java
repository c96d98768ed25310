package dev.remold;

import dev.remold.json.Json;
import dev.remold.profile.Dump;
import dev.remold.profile.Row;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the records of one input hold.
 *
 * @param recordsAt the pointer to the records inside a wrapper object; empty without one
 * @param leftOut pointers to the other members of that wrapper
 * @param fields each path before those below it. The first has the empty path, and describes the records themselves
 */
public record CollectionProfile(
        String input, long records, String recordsAt, List<String> leftOut, List<Field> fields) {
    public CollectionProfile {
        leftOut = List.copyOf(leftOut);
        fields = List.copyOf(fields);
    }

    /**
     * The values at one path.
     *
     * @param path a pointer, with {@code *} for the elements of an array and <code>{key}</code> for keys that are ids
     * @param missing the objects around it that lack this member
     * @param types by name, such as {@code integer} or {@code date text}; the commonest first
     * @param conflicts the details by name, such as {@code number or text}
     * @param note why what lies below is not listed in full, or empty
     */
    public record Field(
            String path,
            long count,
            long missing,
            Map<String, Type> types,
            Map<String, String> conflicts,
            String note) {
        public Field {
            types = Collections.unmodifiableMap(new LinkedHashMap<>(types));
            conflicts = Collections.unmodifiableMap(new LinkedHashMap<>(conflicts));
        }
    }

    /**
     * The values of one type at a path.
     *
     * @param min the least number or ISO date, as it was written; empty, like {@code max}, for other types
     * @param shortest the least bytes of a text or elements of an array; -1, like {@code longest}, for other types
     * @param examples the first three that differ, as JSON. Long ones are cut
     */
    public record Type(long count, String min, String max, int shortest, int longest, List<String> examples) {
        public Type {
            examples = List.copyOf(examples);
        }
    }

    /** The field at a path that is written as {@link Field} has it. */
    public Optional<Field> field(String path) {
        return fields.stream().filter(field -> field.path().equals(path)).findFirst();
    }

    static CollectionProfile of(Dump dump) {
        return new CollectionProfile(
                dump.origin().input(),
                dump.records(),
                dump.recordsAt(),
                dump.origin().leftOut(),
                dump.rows().stream().map(CollectionProfile::fieldOf).toList());
    }

    private static Field fieldOf(Row row) {
        Map<String, Type> types = new LinkedHashMap<>();
        for (Row.Type type : row.types()) {
            List<String> examples = type.examples().stream().map(Json::write).toList();
            types.put(
                    type.name(),
                    new Type(type.count(), type.min(), type.max(), type.shortest(), type.longest(), examples));
        }
        Map<String, String> conflicts = new LinkedHashMap<>();
        row.conflicts().forEach(conflict -> conflicts.put(conflict.name(), conflict.detail()));
        return new Field(row.path(), row.count(), Math.max(0, row.outOf() - row.count()), types, conflicts, row.note());
    }
}
