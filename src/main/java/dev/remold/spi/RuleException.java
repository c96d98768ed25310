package dev.remold.spi;

import java.util.List;

/** The rules are wrong. Thrown when they are built, loaded or saved, before any record is read. */
public final class RuleException extends RemoldException {
    private static final long serialVersionUID = 1;

    public RuleException(String message) {
        this(Diagnostic.of(message));
    }

    public RuleException(Diagnostic diagnostic) {
        this(List.of(diagnostic));
    }

    public RuleException(List<Diagnostic> diagnostics) {
        super(diagnostics, null);
    }

    /** The same mistakes, addressed from further out: {@code steps} are put before each one's setting path. */
    public RuleException under(Object... steps) {
        return new RuleException(
                diagnostics().stream().map(each -> each.under(steps)).toList());
    }
}
