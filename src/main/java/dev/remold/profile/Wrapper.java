package dev.remold.profile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Finds the array of records inside a wrapper object, from the start of a JSON input. */
public final class Wrapper {
    /** How much of the input to look at. */
    public static final int HEAD_BYTES = 4 << 20;

    private final JsonParser parser;
    private final List<String> path = new ArrayList<>();
    private List<String> best = List.of();
    private long bestTokens;
    private long arrayTokens;
    private long otherTokens;

    private Wrapper(JsonParser parser) {
        this.parser = parser;
    }

    /**
     * The keys that lead to the array of objects that is most of the input. None when there is no such array, when more
     * values follow the first, or when the object has an {@code _id} and so is a record itself.
     */
    public static List<String> find(byte[] head) {
        try (JsonParser parser = new JsonFactory().createParser(head)) {
            return new Wrapper(parser).search(head.length == HEAD_BYTES);
        } catch (IOException reportedByTheReader) {
            return List.of();
        }
    }

    private List<String> search(boolean cut) throws IOException {
        try {
            if (parser.nextToken() != JsonToken.START_OBJECT || !object() || parser.nextToken() != null) {
                return List.of();
            }
        } catch (IOException endOfHead) {
            if (!cut || parser.getParsingContext().inRoot()) {
                throw endOfHead;
            }
        }
        // A small page of results may well be outweighed by the members around it.
        return bestTokens * 10 >= arrayTokens * 9 && (bestTokens >= otherTokens || otherTokens < 100)
                ? best
                : List.of();
    }

    /** Reads the rest of an object. False if it is a record. */
    private boolean object() throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            if (path.isEmpty() && parser.currentName().equals("_id")) {
                return false;
            }
            otherTokens++;
            path.add(parser.currentName());
            JsonToken value = parser.nextToken();
            if (value == JsonToken.START_OBJECT) {
                object();
            } else if (value == JsonToken.START_ARRAY) {
                array();
            }
            path.remove(path.size() - 1);
        }
        return true;
    }

    private void array() throws IOException {
        List<String> here = List.copyOf(path);
        boolean holdsObjects = false;
        long tokens = 0;
        for (int depth = 1; depth > 0; ) {
            JsonToken token = parser.nextToken();
            holdsObjects |= depth == 1 && token == JsonToken.START_OBJECT;
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (holdsObjects) {
                arrayTokens++;
                if (++tokens > bestTokens) {
                    bestTokens = tokens;
                    best = here;
                }
            } else {
                otherTokens++;
            }
        }
    }

    /** Pointers to the members of a document in memory that these keys pass by. */
    public static List<String> besides(JsonNode document, List<String> keys) {
        List<String> others = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            String around = Pointer.textOf(keys.subList(0, i));
            for (String name : JsonObject.of(document.at(around)).names()) {
                if (!name.equals(keys.get(i))) {
                    others.add(around + "/" + Pointer.escape(name));
                }
            }
        }
        return others;
    }

    /** The JMESPath expression that takes these keys. */
    public static String expression(List<String> keys) {
        return keys.stream().map(Visible::identifier).collect(Collectors.joining("."));
    }
}
