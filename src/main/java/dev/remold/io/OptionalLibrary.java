package dev.remold.io;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;

/** Tells a library user which optional dependency to add. */
public final class OptionalLibrary {
    private OptionalLibrary() {}

    /** Checks, before any work starts, that a class of the library can be loaded. */
    public static void require(String className, String files, String coordinates) {
        try {
            Class.forName(className, false, OptionalLibrary.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw missing(files, coordinates, e);
        }
    }

    static InputOutputException missing(String files, String coordinates, Throwable cause) {
        return new InputOutputException(
                Diagnostic.of(files + " files need a library that is not on the class path")
                        .withHelp("add the dependency " + coordinates),
                cause);
    }
}
