package dev.remold.spi;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The base of every failure. The subclass says who must fix it: the rules, the data or the machine. */
public abstract sealed class RemoldException extends RuntimeException
        permits RuleException, DataException, InputOutputException {
    private static final long serialVersionUID = 1;

    private final List<Diagnostic> diagnostics;

    RemoldException(List<Diagnostic> diagnostics, @Nullable Throwable cause) {
        super(null, cause);
        this.diagnostics = List.copyOf(diagnostics);
    }

    /** The first thing that is wrong. */
    public Diagnostic diagnostic() {
        return diagnostics.get(0);
    }

    /** Everything that is wrong, in the order of the file. Never empty. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    @Override
    public String getMessage() {
        return diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n"));
    }
}
