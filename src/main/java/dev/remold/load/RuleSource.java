package dev.remold.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.YamlFault;
import dev.remold.convert.YamlNode;
import dev.remold.convert.YamlReader;
import dev.remold.io.IoFailures;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Excerpt;
import dev.remold.spi.Place;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rules as they were given: the nodes, and the text that they came from, if any. */
public final class RuleSource {
    public static final int DEFAULT_MAX_BYTES = 16_000_000;

    /** What an aliased value counts for against the largest size. */
    private static final int BYTES_PER_ALIASED_VALUE = 16;

    private final String name;
    private final String text;
    private final int[] lineStarts;
    final YamlNode root;

    private RuleSource(String name, String text, @Nullable YamlNode given, int maxBytes) {
        this.name = name;
        this.text = text;
        int[] starts = new int[16];
        int lines = 1;
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            starts = lines == starts.length ? Arrays.copyOf(starts, lines * 2) : starts;
            starts[lines++] = at + 1;
        }
        this.lineStarts = Arrays.copyOf(starts, lines);
        try {
            this.root = given == null ? YamlReader.compose(text, maxBytes / BYTES_PER_ALIASED_VALUE) : given;
        } catch (YamlFault fault) {
            throw new RuleException(locate(fault.diagnostic(), fault.index(), fault.index()));
        } catch (StackOverflowError e) {
            throw tooDeep();
        }
    }

    /** Rules are loaded on the caller's thread, whose stack may not hold even the nesting that is allowed. */
    RuleException tooDeep() {
        return new RuleException(Diagnostic.of("the rules are nested too deeply")
                .withPlace(new Place(name, 0, 0, 0))
                .withHelp("nest less, or load them on a thread with a larger stack"));
    }

    public static RuleSource of(Path file, int maxBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            return of(in, file.toString(), maxBytes);
        } catch (IOException e) {
            throw IoFailures.reading(file.toString(), e);
        }
    }

    public static RuleSource of(InputStream in, String name, int maxBytes) {
        try {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            checkSize(bytes.length, name, maxBytes);
            return of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), name, maxBytes);
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }

    /** YAML or JSON text. */
    public static RuleSource of(String text, String name, int maxBytes) {
        checkSize(text.length(), name, maxBytes);
        return new RuleSource(name, text.startsWith("\uFEFF") ? text.substring(1) : text, null, maxBytes);
    }

    public static RuleSource of(JsonNode tree) {
        try {
            // Through text, so that the rules share nothing with the caller and hold only what can be saved.
            return new RuleSource("", "", YamlNode.of(Json.parse(Json.write(tree))), DEFAULT_MAX_BYTES);
        } catch (DataException e) {
            throw new RuleException(e.diagnostic());
        }
    }

    private static void checkSize(int size, String name, int maxBytes) {
        if (size > maxBytes) {
            throw new RuleException(
                    Diagnostic.of("a rule file may have at most " + maxBytes / 1_000_000 + " MB")
                            .withPlace(new Place(name, 0, 0, 0))
                            .withHelp(
                                    "check that the rule file and the input are not swapped, or raise the limit with --max-rules-mb"));
        }
    }

    Place place(int index) {
        if (index < 0) {
            return Place.UNKNOWN;
        }
        int found = Arrays.binarySearch(lineStarts, index);
        int line = found >= 0 ? found : -found - 2;
        return new Place(name, line + 1L, text.codePointCount(lineStarts[line], index) + 1L, 0);
    }

    /** Points the diagnostic at a node's text or, if it has an excerpt of that text, at the excerpt's caret. */
    Diagnostic locate(Diagnostic diagnostic, int start, int end) {
        if (start < 0) {
            return diagnostic;
        }
        Excerpt excerpt = diagnostic.excerpt();
        if (excerpt == null) {
            return diagnostic.withPlace(place(start)).withExcerpt(text, start, end);
        }
        return diagnostic.withPlace(place(caret(excerpt, start, Math.min(end, text.length()))));
    }

    /**
     * Where an expression's caret lies in the file. Quoting and folding add characters and change white space, but
     * keep the visible ones in order, unless they were written as escapes.
     */
    private int caret(Excerpt excerpt, int start, int end) {
        boolean isBlockScalar = start < end && (text.charAt(start) == '|' || text.charAt(start) == '>');
        int at = isBlockScalar ? Math.max(start, text.indexOf('\n', start)) : start - 1;
        for (int i = 0; i <= excerpt.start() && i < excerpt.text().length(); i++) {
            char wanted = excerpt.text().charAt(i);
            if (!Character.isWhitespace(wanted)) {
                at = text.indexOf(wanted, at + 1);
                if (at < 0 || at >= end) {
                    return start;
                }
            }
        }
        return Math.max(at, start);
    }
}
