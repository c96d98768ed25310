package dev.remold.spark;

import dev.remold.CollectionTransformation;
import dev.remold.Phases;
import dev.remold.RunOptions;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** A collection's rules as they travel with tasks. An executor compiles them once, with their lookup tables. */
final class Compiled implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int KEPT = 16;
    private static final Map<UUID, Phases> RECENT = new LinkedHashMap<>(KEPT, 1, true);

    private final UUID id = UUID.randomUUID();
    private final Recipe<CollectionTransformation> rules;
    private final Recipe<RunOptions> options;
    private final String input;
    private transient @Nullable Phases phases;

    /** Refuses rules that cannot be distributed. {@code made} is the driver's result of their recipe. */
    Compiled(
            CollectionTransformation made,
            Recipe<CollectionTransformation> rules,
            Recipe<RunOptions> options,
            String input) {
        this.rules = rules;
        this.options = options;
        this.input = input;
        this.phases = Phases.of(made, input, options.get());
    }

    Phases phases() {
        if (phases == null) {
            phases = ofThisProcess();
        }
        return phases;
    }

    private Phases ofThisProcess() {
        synchronized (RECENT) {
            Phases known = RECENT.computeIfAbsent(id, unused -> Phases.of(rules.get(), input, localOptions()));
            if (RECENT.size() > KEPT) {
                RECENT.remove(RECENT.keySet().iterator().next());
            }
            return known;
        }
    }

    /** A sort spills to where Spark does. */
    private RunOptions localOptions() {
        return TaskContext.get() == null
                ? options.get()
                : options.get().tmpDir(Path.of(Utils.getLocalDir(SparkEnv.get().conf())));
    }
}
