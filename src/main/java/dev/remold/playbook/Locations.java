package dev.remold.playbook;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Finds what a playbook's paths name: in its own folder, or else in the working directory. */
final class Locations {
    private Locations() {}

    static boolean isUrl(String name) {
        return name.contains("://") && name.matches("[a-zA-Z][a-zA-Z0-9+.-]+://.*");
    }

    static Path resolve(Path start, String name) {
        if (isUrl(name)) {
            throw new RuleException(
                    Diagnostic.of("Remold does not fetch " + name).withHelp("download it, and name the file"));
        }
        try {
            return start.resolve(name);
        } catch (InvalidPathException e) {
            throw new RuleException(Json.describe(TextNode.valueOf(name)) + " is not a path: " + e.getReason());
        }
    }

    static Path file(Path folder, String name) {
        Path beside = resolve(folder, name).normalize();
        return !Files.exists(beside) && Files.exists(Path.of(name))
                ? Path.of(name).toAbsolutePath().normalize()
                : beside;
    }

    static List<Path> matches(Path folder, String pattern) {
        List<Path> beside = Globs.matches(resolve(folder, pattern).normalize());
        return beside.isEmpty()
                ? Globs.matches(Path.of(pattern).toAbsolutePath().normalize())
                : beside;
    }
}
