package dev.remold.playbook;

import static java.util.Objects.requireNonNull;

import dev.remold.load.Setting;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that the streams of a playbook have different names, exist where they are named, and form no cycle. */
final class Wires {
    /** @param user null for an output */
    private record Wire(@Nullable String user, String stream, Setting setting, List<Object> keys) {
        void report(Diagnostic mistake) {
            setting.report(mistake.under(keys.toArray()));
        }
    }

    private final Map<String, List<Wire>> needs = new LinkedHashMap<>();
    private final List<Wire> wires = new ArrayList<>();

    void declare(String name, Setting setting) {
        if (needs.putIfAbsent(name, new ArrayList<>()) != null) {
            setting.report(Diagnostic.of("an input is called \"" + name + "\" too")
                    .withHelp("rename one: inputs and pipelines share their names"));
        }
    }

    /** Notes that a pipeline or an output needs a stream, which it names under these keys. */
    void connect(@Nullable String user, String stream, Setting setting, Object... keys) {
        Wire wire = new Wire(user, stream, setting, List.of(keys));
        wires.add(wire);
        if (user != null) {
            requireNonNull(needs.get(user)).add(wire);
        }
    }

    void check() {
        for (Wire wire : wires) {
            if (!needs.containsKey(wire.stream())) {
                wire.report(Diagnostic.of("there is no input or pipeline \"" + wire.stream() + "\"")
                        .withHelp("the names are " + String.join(", ", needs.keySet()))
                        .suggesting(wire.stream(), needs.keySet()));
            }
        }
        Set<String> seen = new HashSet<>();
        needs.keySet().forEach(name -> findCycles(name, new ArrayList<>(), seen));
    }

    private void findCycles(String name, List<String> path, Set<String> seen) {
        if (!seen.add(name)) {
            return;
        }
        path.add(name);
        for (Wire wire : needs.getOrDefault(name, List.of())) {
            int start = path.indexOf(wire.stream());
            if (start < 0) {
                findCycles(wire.stream(), path, seen);
            } else {
                wire.report(Diagnostic.of("the pipelines form a cycle: "
                                + String.join(" needs ", path.subList(start, path.size())) + " needs " + wire.stream())
                        .withHelp("let one of them read an input instead"));
            }
        }
        path.remove(path.size() - 1);
    }
}
