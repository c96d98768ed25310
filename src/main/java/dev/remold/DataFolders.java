package dev.remold;

import dev.remold.io.IoFailures;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the tables, schemas and scripts that rules name may lie: in the rule file's folder or one that the host allows,
 * or below. Links are followed first, and nothing hidden is read, such as {@code .env} or {@code .ssh/id_rsa}.
 */
record DataFolders(@Nullable Path ruleFile, List<Path> allowed) {
    static final DataFolders NONE = new DataFolders(null, List.of());

    /** A relative name starts at the rule file's folder or, without one, at the first folder that is allowed. */
    Path find(String name) {
        try {
            List<Path> folders = new ArrayList<>();
            if (ruleFile != null && Files.isRegularFile(ruleFile)) {
                folders.add(ruleFile.toRealPath().resolve("..").normalize());
            }
            for (Path folder : allowed) {
                folders.add(folder.toRealPath());
            }
            if (!folders.isEmpty()) {
                Path file = folders.get(0).resolve(name).toRealPath();
                if (folders.stream().anyMatch(folder -> isVisibleIn(folder, file))) {
                    return file;
                }
            }
        } catch (IOException e) {
            throw new RuleException(IoFailures.reading(name, e).diagnostic());
        } catch (InvalidPathException e) {
            throw new RuleException("this is not a file name: " + e.getReason());
        }
        throw new RuleException(
                Diagnostic.of("these rules may not read " + name + ": it is hidden, or outside their folder")
                        .withHelp("put it beside the rule file, or allow its folder with --allow-read"
                                + " or Environment.withDataFolder"));
    }

    private static boolean isVisibleIn(Path folder, Path file) {
        for (int i = folder.getNameCount(); i < file.getNameCount(); i++) {
            if (file.getName(i).toString().startsWith(".")) {
                return false;
            }
        }
        return file.startsWith(folder);
    }
}
