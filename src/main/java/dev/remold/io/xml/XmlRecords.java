package dev.remold.io.xml;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Limits;
import dev.remold.io.Names;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** The chosen elements of an XML document. What lies outside them is named in a warning. */
public final class XmlRecords extends ElementSource {
    private static final int MAX_NAMED = 10;

    private final XmlSettings settings;
    private final List<String> wanted;

    /** The names of the open elements, from the root. */
    private final List<String> path = new ArrayList<>();

    private final Set<String> leftOut = new LinkedHashSet<>();
    private final Set<String> otherNames = new LinkedHashSet<>();
    private List<String> recordPath = List.of();

    /** The caller closes the stream. */
    public XmlRecords(InputStream in, String name, XmlSettings settings, Limits limits) {
        super(in, name, settings.element().isEmpty(), limits);
        this.settings = settings;
        this.wanted = Arrays.stream(settings.element().split("/"))
                .filter(step -> !step.isEmpty())
                .map(Elements::withoutPrefix)
                .toList();
    }

    @Override
    @Nullable
    Element next() {
        if (!findRecord()) {
            return null;
        }
        long line = events.line();
        return new Element(readRecord(), line);
    }

    /** Goes to the next record's start tag. False at the end of the document. */
    private boolean findRecord() {
        for (int event; (event = events.next()) != XMLStreamConstants.END_DOCUMENT; ) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                path.add(Elements.withoutPrefix(events.reader.getLocalName()));
                if (isRecord()) {
                    return true;
                }
                passOverStartTag();
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                path.remove(path.size() - 1);
            } else if (Elements.isText(event) && !events.reader.isWhiteSpace()) {
                leaveOut("");
            }
        }
        if (recordPath.isEmpty() && !wanted.isEmpty() && otherNames.size() > 1) {
            throw DataException.fatal(Diagnostic.of("no element is called " + settings.element())
                    .withPlace(new Place(name(), 0, 0, 0))
                    .withHelp("name one of these with --element: " + Names.some(otherNames, MAX_NAMED))
                    .suggesting(settings.element(), otherNames));
        }
        return false;
    }

    private boolean isRecord() {
        if (wanted.isEmpty()) {
            return path.size() == settings.level() + 1;
        }
        int above = path.size() - wanted.size();
        boolean anywhere = settings.element().startsWith("//");
        boolean fromRoot = !anywhere && settings.element().startsWith("/");
        if (above < 0
                || (fromRoot && above > 0)
                || !path.subList(above, path.size()).equals(wanted)) {
            return false;
        }
        if (recordPath.isEmpty()) {
            recordPath = List.copyOf(path);
        } else if (!anywhere && !recordPath.equals(path)) {
            throw events.refusal(
                    "both " + text(recordPath) + " and " + text(path) + " are called " + settings.element(),
                    "give one of these paths to --element, or /" + text(wanted) + " to read them together");
        }
        return true;
    }

    private JsonNode readRecord() {
        String tag = path.remove(path.size() - 1);
        JsonNode value = elements.read();
        if (wanted.isEmpty()) {
            return JsonObject.empty().with(tag, value);
        }
        if (value.isObject()) {
            return value;
        }
        return value.textValue().isEmpty()
                ? JsonObject.empty()
                : JsonObject.empty().with(Elements.CONTENT, value);
    }

    private void passOverStartTag() {
        if (otherNames.size() < MAX_PASSED_OVER) {
            otherNames.add(path.get(path.size() - 1));
        }
        for (int i = 0; i < events.reader.getAttributeCount(); i++) {
            String attribute = events.reader.getAttributeLocalName(i);
            if (!Elements.declaresNamespace(attribute) && !attribute.endsWith("chemaLocation")) {
                leaveOut("/@" + Elements.withoutPrefix(attribute));
            }
        }
    }

    private void leaveOut(String ending) {
        if (leftOut.size() <= MAX_NAMED) {
            leftOut.add(text(path) + ending);
        }
    }

    private static String text(List<String> steps) {
        return "/" + String.join("/", steps);
    }

    @Override
    public List<String> warnings() {
        return leftOut.isEmpty()
                ? List.of()
                : List.of(name() + " has values outside its records, which were not read: "
                        + Names.some(leftOut, MAX_NAMED));
    }
}
