package dev.remold;

import dev.remold.load.RuleSource;
import dev.remold.playbook.Outline;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What a {@link Playbook} is given from outside. Immutable: each method returns a new value. */
public final class PlaybookOptions {
    final Map<String, String> parameters;
    final @Nullable Path outdir;
    final boolean allowsExec;
    final LongConsumer sizeListener;

    private PlaybookOptions(
            Map<String, String> parameters, @Nullable Path outdir, boolean allowsExec, LongConsumer sizeListener) {
        this.parameters = parameters;
        this.outdir = outdir;
        this.allowsExec = allowsExec;
        this.sizeListener = sizeListener;
    }

    public static PlaybookOptions defaults() {
        return new PlaybookOptions(Map.of(), null, false, bytes -> {});
    }

    /** Sets a parameter, which the playbook must declare. A relative path starts at the working directory. */
    public PlaybookOptions parameter(String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(parameters);
        more.put(name, value);
        return new PlaybookOptions(more, outdir, allowsExec, sizeListener);
    }

    /** The values in a flat YAML map, by name. */
    public static Map<String, String> readParameters(Path file) {
        return Outline.readValues(RuleSource.of(file, RuleSource.DEFAULT_MAX_BYTES));
    }

    /** Writes under this directory instead of the playbook's {@code outdir}. */
    public PlaybookOptions outdir(Path directory) {
        return new PlaybookOptions(parameters, directory, allowsExec, sizeListener);
    }

    /** Lets the playbook start the programs that its {@code plugin} inputs and steps name. */
    public PlaybookOptions allowExec() {
        return new PlaybookOptions(parameters, outdir, true, sizeListener);
    }

    /** Tells the listener, before any reading, the size in bytes that {@link RunOptions#progress} counts up to. */
    public PlaybookOptions onInputSize(LongConsumer listener) {
        return new PlaybookOptions(parameters, outdir, allowsExec, listener);
    }
}
