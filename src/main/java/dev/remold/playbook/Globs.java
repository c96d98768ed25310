package dev.remold.playbook;

import static java.util.Objects.requireNonNull;

import dev.remold.io.IoFailures;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a pattern with {@code *}, {@code ?} and {@code [a-z]} names. */
final class Globs {
    private Globs() {}

    /** The matches of an absolute pattern, sorted. */
    static List<Path> matches(Path pattern) {
        List<Path> found = List.of(requireNonNull(pattern.getRoot()));
        for (Path segment : pattern) {
            List<Path> deeper = new ArrayList<>();
            for (Path folder : found) {
                if (Files.isDirectory(folder)) {
                    addMatches(folder, segment.toString(), deeper);
                }
            }
            found = deeper;
        }
        return found.stream().filter(path -> !Files.isDirectory(path)).toList();
    }

    private static void addMatches(Path folder, String segment, List<Path> matches) {
        // A folder may really be called "data [old]".
        if (Files.exists(folder.resolve(segment), LinkOption.NOFOLLOW_LINKS)) {
            matches.add(folder.resolve(segment));
        } else if (segment.chars().anyMatch(each -> "*?[".indexOf(each) >= 0)) {
            String glob = segment.replace("{", "\\{").replace("[^", "[!");
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
                int first = matches.size();
                entries.forEach(matches::add);
                Collections.sort(matches.subList(first, matches.size()));
            } catch (PatternSyntaxException e) {
                throw new RuleException(Diagnostic.of("\"" + segment + "\" is not a pattern: " + e.getDescription())
                        .withHelp("use *, ? and [a-z]"));
            } catch (IOException e) {
                throw IoFailures.reading(folder.toString(), e);
            }
        }
    }
}
