package dev.remold.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.path.PathType;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A user's JSON Schema. The only class that loads the validator, which is never let read anything for the user. */
public final class RecordSchema implements Converter {
    private static final int SHOWN = 5;

    private final Schema schema;

    private RecordSchema(Schema schema) {
        this.schema = schema;
    }

    /** Throws a {@link RuleException} for a schema that is wrong, or would check less than it seems to. */
    public static RecordSchema compile(JsonNode written) {
        SpecificationVersion draft = draft(written);
        JsonNode plain = Trees.plain(written);
        SchemaRegistry closed = registry(draft, false);
        List<Diagnostic> mistakes = new ArrayList<>();
        // The drafts' own schemas are inside the library.
        Set<String> places = new HashSet<>();
        for (var error : registry(draft, true)
                .getSchema(SchemaLocation.of(draft.getDialectId()))
                .validate(plain)) {
            if (places.add(error.getInstanceLocation().toString())) {
                mistakes.add(Diagnostic.of("bad JSON Schema: " + error.getMessage())
                        .under(steps(error.getInstanceLocation())));
            }
        }
        mistakes.addAll(new SchemaKeywords(
                        closed.getDialect(draft.getDialectId()).getKeywords().keySet())
                .mistakes(written));
        if (!mistakes.isEmpty()) {
            throw new RuleException(mistakes);
        }
        try {
            Schema schema = closed.getSchema(plain);
            schema.initializeValidators();
            return new RecordSchema(schema);
        } catch (SchemaException | IllegalArgumentException e) {
            throw new RuleException(unusable(e));
        }
    }

    /** What is wrong with a plug-in's settings, each addressed by its path. */
    public static List<Diagnostic> mistakes(JsonNode schema, JsonNode settings) {
        RecordSchema compiled;
        try {
            compiled = compile(schema);
        } catch (RuleException e) {
            return List.of(Plugins.unusable("the schema of this type", e));
        }
        return compiled.schema.validate(Trees.plain(settings)).stream()
                .map(error -> Diagnostic.of(error.getMessage()).under(steps(error.getInstanceLocation())))
                .toList();
    }

    private static SpecificationVersion draft(JsonNode written) {
        String named = written.path("$schema").asText(SpecificationVersion.DRAFT_2020_12.getDialectId());
        for (SpecificationVersion draft : SpecificationVersion.values()) {
            if (PythonText.rstrip(draft.getDialectId(), "#").equals(PythonText.rstrip(named, "#"))) {
                return draft;
            }
        }
        throw new RuleException(Diagnostic.of("unknown JSON Schema draft \"" + named + "\"")
                .withHelp("remove $schema for draft 2020-12, or give the address of draft 4, 6, 7 or 2019-09")
                .under("$schema"));
    }

    private static SchemaRegistry registry(SpecificationVersion draft, boolean forDrafts) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .locale(Locale.ROOT)
                .pathType(PathType.JSON_POINTER)
                .formatAssertionsEnabled(!forDrafts)
                .build();
        return SchemaRegistry.withDefaultDialect(
                draft,
                builder -> builder.schemaRegistryConfig(config)
                        .schemaLoader(
                                loader -> loader.fetchRemoteResources(false).allow(address -> forDrafts)));
    }

    private static Object[] steps(NodePath path) {
        return IntStream.range(0, path.getNameCount())
                .mapToObj(path::getElement)
                .toArray();
    }

    private static Diagnostic unusable(RuntimeException failure) {
        return Diagnostic.of("bad JSON Schema: "
                        + String.valueOf(failure.getMessage())
                                .lines()
                                .findFirst()
                                .orElse(""))
                .withHelp(
                        "a $ref reaches only into this schema, never a file or the network; put shared parts under $defs");
    }

    public boolean accepts(JsonNode value) {
        return schema.validate(Trees.plain(value)).isEmpty();
    }

    @Override
    public JsonNode convert(JsonNode record) {
        try {
            // The library compares nodes by their class, so it needs Jackson's own.
            var errors = schema.validate(Trees.plain(record));
            if (errors.isEmpty()) {
                return record;
            }
            StringJoiner message = new StringJoiner("; ", "the record does not fit the schema: ", "");
            for (var error : errors.subList(0, Math.min(SHOWN, errors.size()))) {
                String place = error.getInstanceLocation().toString();
                message.add(
                        place.isEmpty()
                                ? error.getMessage()
                                : place + " is " + Json.shorten(error.getInstanceNode(), 40) + " (" + error.getMessage()
                                        + ")");
            }
            throw new DataException(
                    Diagnostic.of(message + (errors.size() > SHOWN ? "; and " + (errors.size() - SHOWN) + " more" : ""))
                            .withPointer(errors.get(0).getInstanceLocation().toString())
                            .withHelp("clean the value in an earlier rule, or widen the schema"));
        } catch (SchemaException e) {
            throw DataException.fatal(unusable(e));
        }
    }
}
