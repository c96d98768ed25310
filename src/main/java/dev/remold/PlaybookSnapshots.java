package dev.remold;

import dev.remold.io.Compression;
import dev.remold.io.InputFile;
import dev.remold.io.IoFailures;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Runs a playbook for a snapshot test, and leaves its results as text that is the same on every machine. */
final class PlaybookSnapshots {
    private PlaybookSnapshots() {}

    /** Writes the results side by side into an empty folder, without compression. */
    static PlaybookSummary run(Playbook playbook, PlaybookOptions options, RunOptions how, Path folder) {
        Path outdir = folder.toAbsolutePath().resolve(".outdir");
        PlaybookSummary summary = playbook.run(options.outdir(outdir), how);
        try {
            for (Path file : summary.files().keySet()) {
                String name = outdir.relativize(file).toString().replace(File.separator, "__");
                try (InputStream in = InputFile.open(file, bytes -> {})) {
                    Files.copy(in, folder.resolve(Compression.plainName(name).replaceFirst("\\.json$", ".jsonl")));
                }
            }
            if (summary.rejects().isPresent()) {
                Path rejects = summary.rejects().get();
                Files.write(
                        folder.resolve(String.valueOf(rejects.getFileName())),
                        Files.readAllLines(rejects).stream()
                                .map(PlaybookSnapshots::withoutPaths)
                                .toList());
            }
            try (Stream<Path> all = Files.walk(outdir)) {
                for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(each);
                }
            }
        } catch (IOException e) {
            throw IoFailures.writing(folder.toString(), e);
        }
        return summary;
    }

    private static String withoutPaths(String reject) {
        JsonObject line = JsonObject.of(Json.parse(reject));
        return Json.write(line.without("remold_reject").without("source").without("rule"));
    }
}
