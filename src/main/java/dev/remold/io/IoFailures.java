package dev.remold.io;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Says in plain words why a file could not be read or written. */
public final class IoFailures {
    private IoFailures() {}

    public static InputOutputException reading(String name, IOException cause) {
        return failure("cannot read " + name, cause, "check that it is a whole file of the kind that its name says");
    }

    public static InputOutputException writing(String name, IOException cause) {
        return failure("cannot write " + name, cause, "check the free space, or name another output");
    }

    private static InputOutputException failure(String what, IOException cause, String otherwise) {
        String reason = cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage();
        String help = otherwise;
        if (cause instanceof NoSuchFileException) {
            reason = "no such file or directory";
            help = "check the path; directories are not created";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
            help = "check the permissions of the file and its directory";
        } else if (cause instanceof EOFException) {
            reason = "it ends too early";
        } else if (cause instanceof CharacterCodingException) {
            reason = "it is not UTF-8 text";
            help = "save it as UTF-8";
        }
        return new InputOutputException(
                Diagnostic.of(reason == null ? what : what + ": " + reason).withHelp(help), cause);
    }
}
