package dev.remold.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The input is not valid, or a value does not suit a rule. The runner adds the record's place and the rule. */
public final class DataException extends RemoldException {
    private static final long serialVersionUID = 1;

    private final boolean fatal;

    public DataException(String message) {
        this(Diagnostic.of(message));
    }

    public DataException(String message, String help) {
        this(Diagnostic.of(message).withHelp(help));
    }

    public DataException(Diagnostic diagnostic) {
        this(diagnostic, null, false);
    }

    public DataException(Diagnostic diagnostic, Throwable cause) {
        this(diagnostic, cause, false);
    }

    private DataException(Diagnostic diagnostic, @Nullable Throwable cause, boolean fatal) {
        super(List.of(diagnostic), cause);
        this.fatal = fatal;
    }

    /** A failure that casts doubt on other records too, so that no setting may pass over it. */
    public static DataException fatal(Diagnostic diagnostic) {
        return new DataException(diagnostic, null, true);
    }

    /** Whether it ends the run even under {@code on_error} or with rejects. */
    public boolean isFatal() {
        return fatal;
    }

    /** The same failure, described more fully. */
    public DataException with(Diagnostic fuller) {
        return new DataException(fuller, getCause(), fatal);
    }
}
