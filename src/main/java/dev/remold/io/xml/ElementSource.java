package dev.remold.io.xml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.optional.OptionalLibrary;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some elements of an XML document as records. */
abstract class ElementSource extends SerialSource {
    /** An element's value, and the line of its start tag. */
    record Element(JsonNode value, long line) {}

    final XmlEvents events;
    final Elements elements;
    private final int batchCharacters;

    ElementSource(InputStream in, String name, boolean asSifter, Limits limits) {
        super(name);
        OptionalLibrary.require("XML", OptionalLibrary.WOODSTOX);
        this.events = new XmlEvents(in, name, limits);
        this.elements = new Elements(events, asSifter, limits.maxRecordBytes());
        this.batchCharacters = limits.batchBytes() / 4;
    }

    /** Null at the end of the document. */
    abstract @Nullable Element next();

    @Override
    public final Batch newBatch() {
        return new Run() {
            private final List<Element> found = new ArrayList<>();

            @Override
            protected boolean take() {
                found.clear();
                for (long enough = events.characters() + batchCharacters; events.characters() <= enough; size++) {
                    Element element = next();
                    if (element == null) {
                        return false;
                    }
                    found.add(element);
                }
                return true;
            }

            @Override
            public JsonNode record(int index) {
                return found.get(index).value;
            }

            @Override
            public long line(int index) {
                return found.get(index).line;
            }
        };
    }
}
