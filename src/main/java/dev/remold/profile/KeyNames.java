package dev.remold.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the members at one path names that can be seen and, if they are to be columns, told apart in any case. */
final class KeyNames {
    private final boolean columns;
    private final Set<String> taken = new HashSet<>();
    private final Map<String, String> newNames = new HashMap<>();
    private final Map<String, List<String>> oldNames = new LinkedHashMap<>();

    KeyNames(Map<String, Values> members, boolean columns) {
        this.columns = columns;
        for (String key : members.keySet()) {
            if (isClean(key) && taken.add(identity(key))) {
                newNames.put(key, key);
            }
        }
        Set<String> joined = new HashSet<>();
        members.forEach((key, values) -> {
            String clean = Visible.clean(key);
            if (!newNames.containsKey(key)) {
                boolean joins =
                        clean.equals(newNames.get(clean)) && !values.has(Trait.BESIDE_CLEAN_KEY) && joined.add(clean);
                newNames.put(key, joins ? clean : fresh(clean.isEmpty() ? "unnamed" : clean));
            }
            oldNames.computeIfAbsent(newNames.get(key), name -> new ArrayList<>())
                    .add(key);
        });
    }

    private boolean isClean(String key) {
        return Visible.clean(key).equals(key) && !(columns && key.isEmpty());
    }

    private String identity(String key) {
        return columns ? Dump.column(key) : key;
    }

    /** A name that no member has, from the wanted one and a number if need be. */
    String fresh(String wanted) {
        String name = wanted;
        for (int number = 2; !taken.add(identity(name)); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }

    /** For each name, the keys that get it. Two get the same only if no object has both. */
    Map<String, List<String>> oldNames() {
        return oldNames;
    }

    /** Why a key is renamed. */
    static String fault(String key) {
        if (key.isEmpty()) {
            return "is empty";
        }
        return Visible.clean(key).equals(key) ? "differs from another only in case" : "has invisible characters";
    }
}
