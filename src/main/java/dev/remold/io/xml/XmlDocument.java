package dev.remold.io.xml;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.Document;
import dev.remold.io.Limits;
import dev.remold.json.JsonObject;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/**
 * An XML document as the value {@code {root: ...}}. Only what the rules' leading path leads to is kept, and if that is
 * a repeated element, it streams.
 */
public final class XmlDocument extends ElementSource {
    private final List<String> path;

    /** The names, with their prefixes, of the elements that were found for the keys of the path. */
    private final List<String> found = new ArrayList<>();

    private final Queue<Element> readAhead = new ArrayDeque<>();
    private int depth;
    private boolean ended;

    private XmlDocument(InputStream in, String name, List<String> path, Limits limits) {
        super(in, name, false, limits);
        this.path = path;
    }

    /**
     * Reads the value, or up to its second record. The caller closes the stream.
     *
     * @param keys the members that the rules start by taking
     */
    public static Document open(InputStream in, String name, List<String> keys, Limits limits) {
        List<String> path = keys.stream().takeWhile(XmlDocument::namesElement).toList();
        XmlDocument document = new XmlDocument(in, name, path, limits);
        try {
            return document.start();
        } catch (OutOfMemoryError e) {
            document.elements.forget();
            throw document.events.refusal(
                    "the XML document does not fit in memory as one value",
                    "stream its records with --element NAME, or give Java more with -Xmx in JAVA_OPTS");
        }
    }

    /** Attributes, text and names that keep their prefix are known only from the whole element that has them. */
    private static boolean namesElement(String key) {
        return !key.startsWith("-") && !key.startsWith("#") && !key.contains(":");
    }

    private Document start() {
        Element first = read();
        if (first == null) {
            return new Document.Value(NullNode.instance, found.size() + 1);
        }
        Element second = read();
        if (second != null) {
            readAhead.addAll(List.of(first, second));
            return new Document.Records(this, path.size(), false);
        }
        return new Document.Value(
                path.isEmpty()
                        ? JsonObject.empty().with(Elements.withoutPrefix(found.get(0)), first.value())
                        : first.value(),
                path.size());
    }

    @Override
    @Nullable
    Element next() {
        return readAhead.isEmpty() ? read() : readAhead.remove();
    }

    private @Nullable Element read() {
        while (!ended) {
            int event = events.next();
            ended = event == XMLStreamConstants.END_DOCUMENT;
            if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                if (!isOnPath(elements.name())) {
                    skipElement();
                } else if (depth < path.size() - 1) {
                    depth++;
                } else {
                    long line = events.line();
                    return new Element(elements.read(), line);
                }
            }
        }
        return null;
    }

    private boolean isOnPath(String name) {
        if (!path.isEmpty() && !Elements.withoutPrefix(name).equals(path.get(depth))) {
            return false;
        }
        if (depth == found.size()) {
            found.add(name);
            return true;
        }
        String earlier = found.get(depth);
        if (earlier.equals(name) && depth == path.size() - 1) {
            return true;
        }
        if (!earlier.equals(name) && earlier.equals(path.get(depth))) {
            return false;
        }
        throw events.refusal(
                "the rules have read the element <" + earlier + ">, and here is another <" + name + "> beside it",
                "pick the records with --element, and start the rules at them");
    }

    private void skipElement() {
        for (int open = 1; open > 0; ) {
            int event = events.next();
            open += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
            events.count(Elements.isText(event) ? events.reader.getTextLength() : 0);
        }
    }
}
