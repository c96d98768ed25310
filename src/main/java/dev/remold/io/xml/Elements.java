package dev.remold.io.xml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;

/** Turns an element and all within it into a value. */
final class Elements {
    static final String CONTENT = "#content";

    /** Beside the members of an element with both text and children: all its text, theirs in its place. */
    private static final String WHOLE_TEXT = "#text";

    private static final int MAX_CACHED_NAMES = 10_000;

    private final XmlEvents events;
    private final XMLStreamReader reader;
    private final boolean asSifter;
    private final int maxCharacters;
    private final Map<String, String> attributeKeys = new HashMap<>();
    private final Map<String, String> prefixesByNamespace = new HashMap<>();
    private final List<OpenElement> open = new ArrayList<>();

    /** All text of the record so far. That since the last tag is from {@code runStart} on. */
    private char[] text = new char[256];

    private int runStart;
    private int textLength;

    /** @param asSifter whether no prefix is ever kept, and the whole text is given only where children cut it up */
    Elements(XmlEvents events, boolean asSifter, int maxCharacters) {
        this.events = events;
        this.reader = events.reader;
        this.asSifter = asSifter;
        this.maxCharacters = maxCharacters;
    }

    static String withoutPrefix(String name) {
        return name.substring(name.indexOf(':') + 1);
    }

    static boolean declaresNamespace(String attribute) {
        return attribute.equals("xmlns") || attribute.startsWith("xmlns:");
    }

    static boolean isText(int event) {
        return event == XMLStreamConstants.CHARACTERS
                || event == XMLStreamConstants.CDATA
                || event == XMLStreamConstants.SPACE;
    }

    /** Reads from the start tag at which the parser stands to its end tag. */
    JsonNode read() {
        long most = events.characters() + maxCharacters;
        int depth = 0;
        runStart = 0;
        textLength = 0;
        start(depth);
        while (true) {
            int event = events.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                endRun(open.get(depth));
                open.get(depth).hasChildren = true;
                start(++depth);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                OpenElement element = open.get(depth);
                endRun(element);
                JsonNode value = close(element);
                if (depth == 0) {
                    return value;
                }
                open.get(--depth).add(element.name, value);
            } else if (isText(event)) {
                extendText();
            }
            if (events.characters() > most) {
                throw events.refusal(
                        "the element <" + open.get(0).name + "> is larger than " + maxCharacters / 1_000_000 + " MB",
                        "stream the elements inside it with --element NAME (in a playbook, level), or raise --max-record-mb");
            }
        }
    }

    /** Frees what a failed {@link #read} has gathered. */
    void forget() {
        open.clear();
        text = new char[0];
    }

    /** The name in the start tag at which the parser stands, with its prefix. */
    String name() {
        String name = reader.getLocalName();
        int colon = name.indexOf(':');
        if (colon < 0 || asSifter) {
            return withoutPrefix(name);
        }
        // Some writers declare a new prefix on each element, for one and the same namespace.
        String prefix = name.substring(0, colon);
        String namespace = reader.getAttributeValue(null, "xmlns:" + prefix);
        if (namespace != null && prefixesByNamespace.size() < MAX_CACHED_NAMES) {
            prefixesByNamespace.putIfAbsent(namespace, prefix);
        }
        return namespace == null ? name : prefixesByNamespace.getOrDefault(namespace, prefix) + name.substring(colon);
    }

    private void start(int depth) {
        if (depth == open.size()) {
            open.add(new OpenElement());
        }
        OpenElement element = open.get(depth);
        element.name = name();
        element.keepsSpace = depth > 0 && open.get(depth - 1).keepsSpace;
        element.hasChildren = false;
        element.textStart = textLength;
        events.count(element.name.length() + 2);
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            String name = reader.getAttributeLocalName(i);
            if (!declaresNamespace(name)) {
                String value = reader.getAttributeValue(i);
                events.count(name.length() + value.length());
                element.add(attributeKey(name), TextNode.valueOf(value));
                if (name.equals("xml:space")) {
                    element.keepsSpace = value.equals("preserve");
                }
            }
        }
    }

    private String attributeKey(String name) {
        if (attributeKeys.size() == MAX_CACHED_NAMES) {
            attributeKeys.clear();
        }
        return attributeKeys.computeIfAbsent(name, written -> "-" + (asSifter ? withoutPrefix(written) : written));
    }

    private void extendText() {
        int length = reader.getTextLength();
        events.count(length);
        if (length > text.length - textLength) {
            text = Arrays.copyOf(text, Math.max(textLength + length, textLength + textLength / 2));
        }
        System.arraycopy(reader.getTextCharacters(), reader.getTextStart(), text, textLength, length);
        textLength += length;
    }

    private void endRun(OpenElement element) {
        String run = textFrom(runStart, element.keepsSpace);
        runStart = textLength;
        if (!run.isEmpty()) {
            element.texts.add(run);
        }
    }

    private String textFrom(int from, boolean keepsSpace) {
        int start = from;
        int end = textLength;
        while (!keepsSpace && start < end && text[start] <= ' ') {
            start++;
        }
        while (!keepsSpace && start < end && text[end - 1] <= ' ') {
            end--;
        }
        return start == end ? "" : new String(text, start, end - start);
    }

    private JsonNode close(OpenElement element) {
        int pieces = element.texts.size();
        String own = pieces == 1 ? element.texts.get(0) : String.join(element.keepsSpace ? "" : " ", element.texts);
        element.texts.clear();
        if (!element.hasMembers()) {
            return TextNode.valueOf(own);
        }
        if (pieces > 0) {
            element.add(CONTENT, TextNode.valueOf(own));
        }
        if (element.hasChildren && pieces > (asSifter ? 1 : 0)) {
            events.count(textLength - element.textStart);
            element.add(WHOLE_TEXT, TextNode.valueOf(textFrom(element.textStart, element.keepsSpace)));
        }
        return element.takeMembers();
    }
}
