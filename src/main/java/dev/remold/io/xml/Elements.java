package dev.remold.io.xml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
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
    private static final int MAX_CACHED_NAMES = 10_000;

    private final XmlEvents events;
    private final XMLStreamReader reader;
    private final int maxCharacters;
    private final Map<String, String> attributeKeys = new HashMap<>();
    private final List<Open> open = new ArrayList<>();

    /** The text since the last tag. */
    private char[] run = new char[256];

    private int runLength;

    /** How many elements had text on both sides of a child. */
    long interrupted;

    Elements(XmlEvents events, int maxCharacters) {
        this.events = events;
        this.reader = events.reader;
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
        start(depth);
        while (true) {
            int event = events.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                endRun(open.get(depth));
                start(++depth);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                Open element = open.get(depth);
                endRun(element);
                JsonNode value = element.close();
                if (depth == 0) {
                    return value;
                }
                open.get(--depth).add(element.name, value);
            } else if (isText(event)) {
                extendRun();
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
    }

    private void start(int depth) {
        if (depth == open.size()) {
            open.add(new Open());
        }
        Open element = open.get(depth);
        element.name = withoutPrefix(reader.getLocalName());
        element.keepsSpace = depth > 0 && open.get(depth - 1).keepsSpace;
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
        return attributeKeys.computeIfAbsent(name, written -> "-" + withoutPrefix(written));
    }

    private void extendRun() {
        int length = reader.getTextLength();
        events.count(length);
        if (length > run.length - runLength) {
            run = Arrays.copyOf(run, Math.max(runLength + length, runLength + runLength / 2));
        }
        System.arraycopy(reader.getTextCharacters(), reader.getTextStart(), run, runLength, length);
        runLength += length;
    }

    private void endRun(Open element) {
        int start = 0;
        int end = runLength;
        runLength = 0;
        while (!element.keepsSpace && start < end && run[start] <= ' ') {
            start++;
        }
        while (!element.keepsSpace && start < end && run[end - 1] <= ' ') {
            end--;
        }
        if (start < end) {
            element.texts.add(new String(run, start, end - start));
        }
    }

    /** An element whose end tag is still to come. Reused for the next at its depth. */
    private final class Open {
        private static final int SEARCHED = 24;

        String name = "";
        boolean keepsSpace;
        final List<String> texts = new ArrayList<>();
        private final List<String> names = new ArrayList<>();
        private final List<JsonNode> firsts = new ArrayList<>();
        private final Map<String, Integer> positions = new HashMap<>();
        private final Map<Integer, List<JsonNode>> repeated = new HashMap<>();

        void add(String key, JsonNode value) {
            int index = indexOf(key);
            if (index < 0) {
                names.add(key);
                firsts.add(value);
            } else {
                repeated.computeIfAbsent(index, at -> new ArrayList<>(List.of(firsts.get(at))))
                        .add(value);
            }
        }

        private int indexOf(String key) {
            if (names.size() <= SEARCHED) {
                return names.lastIndexOf(key);
            }
            for (int i = positions.size(); i < names.size(); i++) {
                positions.put(names.get(i), i);
            }
            return positions.getOrDefault(key, -1);
        }

        JsonNode close() {
            String text = texts.size() == 1 ? texts.get(0) : String.join(keepsSpace ? "" : " ", texts);
            interrupted += texts.size() > 1 ? 1 : 0;
            texts.clear();
            if (names.isEmpty()) {
                return TextNode.valueOf(text);
            }
            if (!text.isEmpty()) {
                add(CONTENT, TextNode.valueOf(text));
            }
            JsonNode[] values = firsts.toArray(new JsonNode[0]);
            repeated.forEach((index, all) -> values[index] = JsonArray.copyOf(all));
            JsonObject object = JsonObject.wrap(names.toArray(new String[0]), values);
            names.clear();
            firsts.clear();
            positions.clear();
            repeated.clear();
            return object;
        }
    }
}
