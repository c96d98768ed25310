package dev.remold.step.sifter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.remold.convert.YamlReader;
import dev.remold.io.IoFailures;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The JSON Schemas in a file or a folder, and those that they refer to. Nothing is fetched. */
final class SchemaFiles {
    private static final List<String> ENDINGS = List.of(".yaml", ".yml", ".json");

    /** The shape of a link in JSON Hyper-Schema. */
    private static final String LINK = """
            {"type": "object", "required": ["rel", "href"], "properties": {
              "rel": {"type": ["string", "array"], "items": {"type": "string"}, "minItems": 1},
              "href": {"type": "string"}, "anchor": {"type": "string"}, "anchorPointer": {"type": "string"},
              "title": {"type": "string"}, "description": {"type": "string"}, "$comment": {"type": "string"},
              "templatePointers": {"type": "object", "additionalProperties": {"type": "string"}},
              "templateRequired": {"type": "array", "items": {"type": "string"}, "uniqueItems": true},
              "targetMediaType": {"type": "string"}, "submissionMediaType": {"type": "string"},
              "hrefSchema": true, "targetSchema": true, "targetHints": true, "headerSchema": true,
              "submissionSchema": true}}""";

    /** A schema, the file that it is in, and all of that file. */
    record Located(JsonNode schema, Path file, JsonNode document) {
        Located at(JsonNode inner) {
            return new Located(inner, file, document);
        }
    }

    private final Host host;
    private final Map<Path, Located> documents = new HashMap<>();
    private final JsonNode link = Trees.plain(Json.parse(LINK));

    SchemaFiles(Host host) {
        this.host = host;
    }

    /** The schemas with this title, the one that counts first. Throws a {@link RuleException} when there is none. */
    List<Located> titled(Path source, String title) {
        List<Located> all = new ArrayList<>();
        List<String> unreadable = new ArrayList<>();
        if (Files.isDirectory(source)) {
            // Parsing is slow, and a folder may have hundreds of files, so those that spell the title out come first.
            readFolder(source, title, all, new ArrayList<>());
            if (withTitle(all, title).isEmpty()) {
                readFolder(source, "", all, unreadable);
            }
        } else {
            reach(document(source), all, Collections.newSetFromMap(new IdentityHashMap<>()));
        }
        if (withTitle(all, title).isEmpty()) {
            throw new RuleException(Diagnostic.of("no schema in " + source + " has the title \"" + title + "\""
                            + (unreadable.isEmpty() ? "" : "; " + String.join("; ", unreadable)))
                    .withHelp("a schema is known by its title, with case, and not by its file name or $id")
                    .suggesting(title, all.stream().map(SchemaFiles::title).toList()));
        }
        return withTitle(all, title);
    }

    static String title(Located each) {
        return each.schema.path("title").asText();
    }

    private static List<Located> withTitle(List<Located> all, String title) {
        return all.stream().filter(each -> title(each).equals(title)).toList();
    }

    private void readFolder(Path folder, String mention, List<Located> into, List<String> unreadable) {
        try (Stream<Path> listing = Files.list(folder)) {
            List<Path> files = listing.sorted(Comparator.reverseOrder()).toList();
            for (String ending : ENDINGS) {
                for (Path file : files) {
                    try {
                        if (file.toString().endsWith(ending) && text(file).contains(mention)) {
                            into.add(document(file));
                        }
                    } catch (RuleException e) {
                        unreadable.add(e.diagnostic().message());
                    }
                }
            }
        } catch (IOException e) {
            throw new RuleException(IoFailures.reading(folder.toString(), e).diagnostic());
        }
    }

    private void reach(Located from, List<Located> into, Set<JsonNode> seen) {
        if (seen.add(from.schema)) {
            into.add(from);
            if (from.schema.has("$ref")) {
                reach(resolve(from), into, seen);
            }
            from.schema.path("anyOf").forEach(choice -> reach(from.at(choice), into, seen));
        }
    }

    /** What a schema's {@code $ref} leads to. */
    Located resolve(Located from) {
        String reference = from.schema.path("$ref").asText();
        if (reference.matches("https?://json-schema\\.org/.*/(links|schema|hyper-schema)#?")) {
            JsonNode known = reference.contains("/links") ? link : BooleanNode.TRUE;
            return new Located(known, from.file, known);
        }
        return resolve(reference, from.file);
    }

    /** Follows {@code file#/pointer}, where either part may be empty, from a file or a folder. */
    Located resolve(String reference, Path base) {
        if (reference.matches("\\w\\w+:.*") && !reference.startsWith("file://")) {
            throw unresolved(
                    reference, base, "schemas are never fetched; save it beside the others, and name that file");
        }
        String[] parts = decoded(reference.replaceFirst("^file://", "")).split("#", 2);
        Located document = document(
                parts[0].isEmpty()
                        ? base
                        : Files.isDirectory(base) ? base.resolve(parts[0]) : base.resolveSibling(parts[0]));
        String fragment = parts.length == 1 ? "" : parts[1];
        JsonNode target = fragment.isEmpty() || fragment.startsWith("/")
                ? document.schema.at(fragment)
                : document.schema.findParents("$anchor").stream()
                        .filter(each -> each.path("$anchor").asText().equals(fragment))
                        .findFirst()
                        .orElse(MissingNode.getInstance());
        if (!target.isObject() && !target.isBoolean()) {
            throw unresolved(reference, base, "check the part after the #");
        }
        return document.at(target);
    }

    private static String decoded(String reference) {
        return URLDecoder.decode(reference.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})|%(?=00)", "%25"), UTF_8);
    }

    private static RuleException unresolved(String reference, Path base, String help) {
        return new RuleException(Diagnostic.of("found no schema at \"" + reference + "\", from " + base)
                .withHelp(help));
    }

    private Located document(Path named) {
        return documents.computeIfAbsent(named.toAbsolutePath().normalize(), file -> {
            String text = text(file);
            try {
                JsonNode content =
                        Trees.plain(file.toString().endsWith(".json") ? Json.parse(text) : YamlReader.parse(text));
                return new Located(content, file, content);
            } catch (DataException e) {
                throw new RuleException(Diagnostic.of(
                                "cannot read " + file + ": " + e.diagnostic().message())
                        .withHelp(e.diagnostic().help()));
            }
        });
    }

    private String text(Path file) {
        return TextFile.read(host.file(file.toAbsolutePath().toString()));
    }
}
