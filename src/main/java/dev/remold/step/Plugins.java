package dev.remold.step;

import static java.util.Objects.requireNonNull;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RemoldException;
import dev.remold.spi.RuleException;
import java.util.ServiceConfigurationError;
import java.util.function.Supplier;

/** Calls into plug-ins while rules load, so that whatever goes wrong there is a message that names the plug-in. */
public final class Plugins {
    private Plugins() {}

    public static <T> T call(String plugin, Supplier<T> code) {
        try {
            return requireNonNull(code.get(), "its result is null");
        } catch (RuleException e) {
            throw e;
        } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
            RuleException failure = new RuleException(unusable(plugin, e));
            failure.addSuppressed(e);
            throw failure;
        }
    }

    static Diagnostic unusable(String plugin, Throwable failure) {
        Throwable cause = failure.getCause();
        String why = failure instanceof RemoldException known
                ? known.diagnostic().message()
                : failure + (cause == null ? "" : ", caused by " + cause);
        return Diagnostic.of(plugin + " failed: " + why)
                .withHelp(
                        failure instanceof RuntimeException
                                ? "this is a fault of the plug-in; --debug shows where it happened"
                                : "put the jars that it needs beside it, and build it for this Remold and this Java");
    }
}
