package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.Output;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.step.RecordSchema;
import dev.remold.step.sifter.SchemaFiles.Located;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The kind of record that a step names by {@code schema}, and {@code title} or {@code uri}. Immutable. */
public final class SchemaClass {
    private final Located source;
    private final RecordSchema validator;
    private final Pruner pruner;

    private SchemaClass(SchemaFiles files, Located source) {
        this.source = source;
        SchemaBundle bundle = new SchemaBundle(files, source);
        try {
            validator = RecordSchema.compile(bundle.document(bundle.root()));
        } catch (RuleException e) {
            List<Object> path = e.diagnostic().setting();
            String part = path.stream().skip(2).map(step -> "/" + step).reduce("", String::concat);
            throw new RuleException(Diagnostic.of(e.diagnostic().message() + ", in " + bundle.fileAt(path)
                            + (part.isEmpty() ? "" : " at " + part))
                    .withHelp("correct the schema"));
        }
        pruner = Pruner.of(bundle, part -> RecordSchema.compile(bundle.document(part))::accepts);
    }

    /** Throws a {@link RuleException}, addressed to one of the three settings, when there is no such usable schema. */
    public static SchemaClass find(JsonNode settings, Host host) {
        Options options = new Options(settings, host);
        Path place = options.file("schema");
        SchemaFiles files = new SchemaFiles(host);
        if (!options.has("title") && options.has("uri")) {
            return options.parse("uri", uri -> new SchemaClass(files, files.resolve(uri, place)));
        }
        return options.parse("title", title -> firstUsable(files, files.titled(place, title)));
    }

    private static SchemaClass firstUsable(SchemaFiles files, List<Located> candidates) {
        try {
            return new SchemaClass(files, candidates.get(0));
        } catch (RuleException e) {
            if (candidates.size() == 1) {
                throw e;
            }
            return firstUsable(files, candidates.subList(1, candidates.size()));
        }
    }

    /** {@code objectValidate}. */
    static Step step(Options options) {
        SchemaClass kind = find(options.json, options.host);
        return ObjectStep.changing(("objectValidate " + kind.title()).strip(), kind::pruneAndValidate);
    }

    public String title() {
        return SchemaFiles.title(source);
    }

    /** The schema as it is written, with its {@code links} and {@code properties}. Not to be changed. */
    public JsonNode schema() {
        return source.schema();
    }

    /** Throws a {@link DataException} for a record that does not fit. */
    public void validate(JsonNode record) {
        validator.convert(record);
    }

    /** The object without what the schema does not declare, which is counted. It must then fit. */
    public JsonNode pruneAndValidate(JsonNode object, Output output) {
        List<String> removed = new ArrayList<>();
        JsonNode pruned = pruner.prune(object, "", removed);
        validate(pruned);
        removed.forEach(output::pruned);
        return pruned;
    }
}
