package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.IoFailures;
import dev.remold.io.OutputFile;
import dev.remold.json.Difference;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.DataException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stored result. It is compared by value, so its white space and line ends do not matter. */
final class Snapshot {
    private static final int SHOWN_DIFFERENCES = 20;
    private static final int SHOWN_CHARACTERS = 200;

    private final Path file;
    private final SnapshotMode mode;

    Snapshot(Path file, SnapshotMode mode) {
        this.file = file;
        this.mode = mode;
    }

    /** Compares the snapshot with a result in the format that its name says, and writes it if the mode allows. */
    SnapshotResult check(byte[] result, Source sameResult) {
        if (!Files.exists(file)) {
            return mode == SnapshotMode.CHECK
                    ? SnapshotResult.failed(file, "there is no snapshot; create it without CI=true, and commit it")
                    : write(result, SnapshotResult.Outcome.CREATED, List.of());
        }
        List<String> differences;
        try {
            differences = Arrays.equals(Files.readAllBytes(file), result)
                    ? List.of()
                    : differences(read(Source.of(file)), read(sameResult));
        } catch (DataException e) {
            differences = List.of("the two differ, and one cannot be read: " + e.getMessage());
        } catch (IOException e) {
            throw IoFailures.reading(file.toString(), e);
        }
        if (differences.isEmpty()) {
            return new SnapshotResult(file, SnapshotResult.Outcome.PASSED, differences);
        }
        return mode == SnapshotMode.UPDATE
                ? write(result, SnapshotResult.Outcome.UPDATED, differences)
                : new SnapshotResult(file, SnapshotResult.Outcome.FAILED, differences);
    }

    /** For a snapshot of which nothing gives a result any more. */
    SnapshotResult checkUnused() {
        String detail = "no input gives this result any more";
        if (mode != SnapshotMode.UPDATE) {
            return SnapshotResult.failed(file, detail);
        }
        try {
            Files.delete(file);
        } catch (IOException e) {
            throw IoFailures.writing(file.toString(), e);
        }
        return new SnapshotResult(file, SnapshotResult.Outcome.UPDATED, List.of("removed: " + detail));
    }

    private SnapshotResult write(byte[] result, SnapshotResult.Outcome outcome, List<String> details) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        } catch (IOException e) {
            throw IoFailures.writing(file.toString(), e);
        }
        OutputFile.replaceVerbatim(file, result);
        return new SnapshotResult(file, outcome, details);
    }

    private static JsonNode read(Source source) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        CollectionTransformation.builder()
                .build()
                .run(source, Target.of(json, source.name), RunOptions.defaults().to(Format.JSON));
        return Json.parse(json.toString(UTF_8));
    }

    private static List<String> differences(JsonNode expected, JsonNode actual) {
        List<Difference> all = Difference.between(expected, actual);
        List<String> lines = new ArrayList<>();
        if (expected.isArray() && actual.isArray() && expected.size() != actual.size()) {
            lines.add("records: expected " + expected.size() + ", found " + actual.size());
        }
        for (Difference each : all.subList(0, Math.min(all.size(), SHOWN_DIFFERENCES))) {
            lines.add(line(each.pointer(), "", each.before(), each.after()));
        }
        if (all.size() > SHOWN_DIFFERENCES) {
            lines.add("and " + (all.size() - SHOWN_DIFFERENCES) + " more");
        }
        if (all.isEmpty()) {
            addFirstReordering("", expected, actual, lines);
        }
        return lines;
    }

    /** The order of keys is that of a table's columns, so it counts too. */
    private static void addFirstReordering(String at, JsonNode expected, JsonNode actual, List<String> lines) {
        if (expected.isObject() && !keys(expected).equals(keys(actual))) {
            lines.add(line(at, "the keys ", keys(expected), keys(actual)));
        }
        for (int i = 0; i < expected.size() && lines.isEmpty(); i++) {
            if (expected.isArray()) {
                addFirstReordering(at + "/" + i, expected.path(i), actual.path(i), lines);
            } else {
                String key = JsonObject.of(expected).name(i);
                addFirstReordering(at + "/" + Pointer.escape(key), expected.path(key), actual.path(key), lines);
            }
        }
    }

    private static JsonNode keys(JsonNode object) {
        return JsonArray.copyOf(
                Stream.of(JsonObject.of(object).names()).map(TextNode::valueOf).toList());
    }

    private static String line(String pointer, String what, @Nullable JsonNode expected, @Nullable JsonNode found) {
        return (pointer.isEmpty() ? "the result" : pointer.replaceAll("\\p{Cc}", " ")) + ": expected " + what
                + shown(expected) + ", found " + shown(found);
    }

    private static String shown(@Nullable JsonNode value) {
        return value == null ? "nothing" : Json.shorten(value, SHOWN_CHARACTERS);
    }
}
