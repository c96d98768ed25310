package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.io.IoFailures;
import dev.remold.io.OutputFile;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.Marker;
import dev.remold.spi.Place;
import dev.remold.spi.Severity;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The directory in which markers outlast their run. Runs may share one, also at the same time. */
public final class StateDirectory {
    private static final int FORMAT = 1;

    /** A file lock belongs to the whole process, so its threads must take turns before they ask for one. */
    private static final Object TURN = new Object();

    private final Path directory;
    private final Path file;

    private StateDirectory(Path directory) {
        this.directory = directory;
        this.file = directory.resolve("markers.json");
    }

    public static StateDirectory of(Path directory) {
        return new StateDirectory(directory);
    }

    /** The markers that no run has cleared: errors first, then by transform, stream and key. */
    public List<Marker> markers() {
        checkExists();
        try {
            return Files.exists(file) ? parse(Files.readString(file)) : List.of();
        } catch (IOException e) {
            throw IoFailures.reading(file.toString(), e);
        }
    }

    /** Removes the markers that the test selects, such as those of a rule that is gone. */
    public void clear(Predicate<Marker> unwanted) {
        checkExists();
        update(unwanted, List.of());
    }

    private void checkExists() {
        if (!Files.isDirectory(directory)) {
            throw new InputOutputException(
                    "the state directory " + directory + " is not a directory",
                    "name the one that the runs got with --state");
        }
    }

    /** Removes and adds markers in one atomic change. A new one replaces the one under its key. */
    void update(Predicate<Marker> cleared, List<Marker> raised) {
        synchronized (TURN) {
            try (FileChannel lock = openLock()) {
                lock.lock();
                List<Marker> before = markers();
                Map<List<String>, Marker> after = new HashMap<>();
                Stream.concat(before.stream().filter(cleared.negate()), raised.stream())
                        .forEach(each -> after.put(List.of(each.transform(), each.stream(), each.key()), each));
                if (!Set.copyOf(after.values()).equals(Set.copyOf(before))) {
                    OutputFile.replace(file, Json.writePretty(toJson(after.values())) + "\n");
                }
            } catch (IOException e) {
                throw IoFailures.writing(file.toString(), e);
            }
        }
    }

    private FileChannel openLock() throws IOException {
        if (!Files.exists(directory)) {
            Files.createDirectories(directory);
        }
        checkExists();
        return FileChannel.open(directory.resolve("markers.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    private static JsonNode toJson(Collection<Marker> markers) {
        List<JsonObject> written = markers.stream()
                .sorted(Comparator.comparing(Marker::severity)
                        .reversed()
                        .thenComparing(Marker::transform)
                        .thenComparing(Marker::stream)
                        .thenComparing(Marker::key))
                .map(StateDirectory::toJson)
                .toList();
        return JsonObject.empty().with("format", IntNode.valueOf(FORMAT)).with("markers", JsonArray.copyOf(written));
    }

    static JsonObject toJson(Marker marker) {
        return JsonObject.builder()
                .add("severity", text(marker.severity()))
                .add("transform", text(marker.transform()))
                .add("stream", text(marker.stream()))
                .add("key", text(marker.key()))
                .add("text", text(marker.text()))
                .add("time", text(marker.time()))
                .add("source", text(marker.place().source()))
                .add("line", LongNode.valueOf(marker.place().line()))
                .add("record", LongNode.valueOf(marker.place().record()))
                .build();
    }

    /** The round trip replaces half a surrogate pair, which a text that was cut short may end in. */
    private static JsonNode text(Object value) {
        return TextNode.valueOf(new String(value.toString().getBytes(UTF_8), UTF_8));
    }

    private List<Marker> parse(String text) {
        try {
            JsonNode state = Json.parse(text.startsWith("\uFEFF") ? text.substring(1) : text);
            if (state.required("format").asInt() != FORMAT) {
                throw new InputOutputException(
                        file + " has format " + state.path("format") + ", and this Remold reads format " + FORMAT,
                        "use the Remold that wrote it, or another state directory");
            }
            return state.required("markers")
                    .valueStream()
                    .map(StateDirectory::marker)
                    .toList();
        } catch (DataException | IllegalArgumentException | DateTimeException e) {
            throw new InputOutputException(
                    Diagnostic.of(file + " is damaged, or is not Remold's")
                            .withHelp("restore it, or delete it to start without markers"),
                    e);
        }
    }

    private static Marker marker(JsonNode json) {
        return new Marker(
                Severity.valueOf(json.required("severity").asText().toUpperCase(Locale.ROOT)),
                json.required("transform").asText(),
                json.required("stream").asText(),
                json.required("key").asText(),
                json.required("text").asText(),
                new Place(
                        json.path("source").asText(),
                        json.path("line").asLong(),
                        0,
                        json.path("record").asLong()),
                Instant.parse(json.required("time").asText()));
    }
}
