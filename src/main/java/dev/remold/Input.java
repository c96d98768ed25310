package dev.remold;

import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.io.JsonInput;
import dev.remold.run.Plan;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.IOException;
import java.io.InputStream;

/** An open source, read up to its first record. */
final class Input implements AutoCloseable {
    final String name;
    final Document document;
    private final InputStream in;

    private Input(String name, InputStream in, Document document) {
        this.name = name;
        this.in = in;
        this.document = document;
    }

    /** In a project, {@code blankIsEmpty} makes a file without content a collection without records. */
    static Input open(Source source, Plan plan, RunOptions options, boolean blankIsEmpty) {
        InputStream in = source.open(options.progress);
        try {
            Document document = JsonInput.open(
                    in, source.name, layout(source, options, blankIsEmpty), plan.leadingPath(), options.limits);
            if (options.from == null) {
                checkUnambiguous(plan, document, source);
            }
            return new Input(source.name, in, document);
        } catch (RuntimeException e) {
            close(in, source.name);
            throw e;
        }
    }

    private static JsonInput.Layout layout(Source source, RunOptions options, boolean blankIsEmpty) {
        if (options.from != null) {
            return options.from == Format.JSON ? JsonInput.Layout.DOCUMENT : JsonInput.Layout.LINES;
        }
        if (source.file != null && Format.named(source.file) == Format.JSONL) {
            return JsonInput.Layout.LINES;
        }
        return blankIsEmpty ? JsonInput.Layout.ANY : JsonInput.Layout.EITHER;
    }

    /** mongoexport writes a collection of one record as a lone object, whose fields must not be taken for records. */
    private static void checkUnambiguous(Plan plan, Document document, Source source) {
        if (document instanceof Document.Value whole
                && whole.entered() == 0
                && whole.value().has("_id")
                && !plan.stages().isEmpty()
                && plan.stages().get(0).step().iterates()) {
            throw new DataException(Diagnostic.of(
                            "the input is one object with an _id: it may be a document, or an export of one record")
                    .withPlace(new Place(source.name, 0, 0, 0))
                    .withRule(plan.stages().get(0).label())
                    .withHelp("pass --jsonl to read it as one record, or --from json to go through its fields"));
        }
    }

    @Override
    public void close() {
        close(in, name);
    }

    private static void close(InputStream in, String name) {
        try {
            in.close();
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }
}
