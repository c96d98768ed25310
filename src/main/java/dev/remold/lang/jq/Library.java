package dev.remold.lang.jq;

import dev.remold.json.Resources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The builtins that are written in jq. Each is parsed when a rule first calls it. */
final class Library {
    private static final Path FILE = Path.of("library.jq");
    private static final Map<String, String> SOURCES = index();
    private static final Map<String, Syntax> PARSED = new ConcurrentHashMap<>();

    private Library() {}

    /** Each definition starts a line, and lines inside it are indented. */
    private static Map<String, String> index() {
        String text = Resources.text(Library.class, FILE.toString());
        Map<String, String> sources = new HashMap<>();
        for (int start = text.indexOf("\ndef "), end; start >= 0; start = end) {
            end = text.indexOf("\ndef ", start + 1);
            String head = text.substring(start + "\ndef ".length(), text.indexOf(':', start));
            int open = head.indexOf('(');
            sources.put(
                    open < 0 ? head + "/0" : head.substring(0, open) + "/" + head.split(";", -1).length,
                    text.substring(start, end < 0 ? text.length() : end));
        }
        return sources;
    }

    static @Nullable Syntax find(String signature) {
        String source = SOURCES.get(signature);
        if (source != null && !PARSED.containsKey(signature)) {
            PARSED.put(
                    signature,
                    Parser.parse(new Source(source, FILE)).functions().get(0));
        }
        return PARSED.get(signature);
    }

    static Set<String> signatures() {
        return SOURCES.keySet();
    }

    @SuppressWarnings("ReferenceEquality") // A user's module may have the same name.
    static boolean holds(Source.Span span) {
        return span.source().file() == FILE;
    }
}
