package dev.remold.playbook;

import static java.util.Objects.requireNonNullElse;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A program and its arguments. No shell runs it.
 *
 * @param folder where it starts
 */
record Command(List<String> words, Path folder) {
    Process start() {
        List<String> resolved = new ArrayList<>(words);
        File program = folder.resolve(words.get(0)).toFile();
        if (words.get(0).contains("/") || (program.isFile() && program.canExecute())) {
            resolved.set(0, program.getPath());
        }
        try {
            return new ProcessBuilder(resolved)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            throw new InputOutputException(
                    Diagnostic.of("cannot start " + this + ": "
                                    + requireNonNullElse(e.getCause(), e).getMessage())
                            .withHelp("check that the program exists and may be executed; a relative path starts at "
                                    + folder),
                    e);
        }
    }

    @Override
    public String toString() {
        return words.stream()
                .map(word -> word.matches("[^\\s'\"\\\\]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "`", "`"));
    }
}
