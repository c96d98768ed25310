package dev.remold.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file, stream or database could not be read or written. */
public final class InputOutputException extends RemoldException {
    private static final long serialVersionUID = 1;

    public InputOutputException(String message, String help) {
        this(Diagnostic.of(message).withHelp(help), null);
    }

    public InputOutputException(Diagnostic diagnostic, @Nullable Throwable cause) {
        super(List.of(diagnostic), cause);
    }
}
