package dev.remold.convert;

import dev.remold.spi.Diagnostic;

/** Text is not YAML that JSON can hold. The caller knows what the text is and describes the place. */
public final class YamlFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Diagnostic diagnostic;
    private final int index;

    YamlFault(String message, String help, int index) {
        super(message, null, false, false);
        this.diagnostic = Diagnostic.of(message).withHelp(help);
        this.index = index;
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }

    /** The index of the offending character; in a {@link YamlStream}, its line. */
    public int index() {
        return index;
    }
}
