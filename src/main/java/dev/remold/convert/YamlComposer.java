package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.YamlNode.Mapping;
import dev.remold.convert.YamlNode.Member;
import dev.remold.convert.YamlNode.Scalar;
import dev.remold.convert.YamlNode.Sequence;
import dev.remold.json.Nesting;
import dev.remold.json.NumberLiteral;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;

/** Builds one document from SnakeYAML's events, within bounds on nesting and on what aliases may stand for. */
final class YamlComposer {
    private static final int MAX_ALIASED_VALUES = 1_000_000;
    private static final String STANDARD_TAG = "tag:yaml.org,2002:";

    /** How deep nodes may be and how many values aliases may stand for, each with the advice for going over it. */
    record Bounds(int depth, String depthHelp, int aliased, String aliasedHelp) {
        static Bounds ofData(int depth) {
            return new Bounds(depth, Nesting.HELP, MAX_ALIASED_VALUES, "write the values out");
        }
    }

    private record Anchored(YamlNode node, long weight, int height) {}

    /** Null for a stream, whose positions are lines. */
    private final @Nullable String text;

    final Parser parser;
    private final Bounds bounds;
    private final Map<String, Anchored> anchors = new HashMap<>();

    /** Counts values, and long texts as several. */
    private long weight;

    private long aliasedWeight;
    private int deepest;
    private int lastCodePoint;
    private int lastIndex;

    YamlComposer(String text, Bounds bounds) {
        this(text, YamlText.of(text), bounds);
    }

    YamlComposer(YamlText stream, Bounds bounds) {
        this(null, stream, bounds);
    }

    private YamlComposer(@Nullable String text, YamlText reader, Bounds bounds) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        this.text = text;
        this.bounds = bounds;
        this.parser = new ParserImpl(reader, options);
    }

    YamlNode document() {
        return explaining(() -> {
            parser.getEvent();
            if (parser.checkEvent(Event.ID.StreamEnd)) {
                return new Scalar("", null, 0, 0);
            }
            parser.getEvent();
            YamlNode root = node(0);
            parser.getEvent();
            if (!parser.checkEvent(Event.ID.StreamEnd)) {
                throw new YamlFault(
                        "found a second YAML document",
                        "keep one document in each file",
                        index(parser.peekEvent().getStartMark()));
            }
            return root;
        });
    }

    /** Turns SnakeYAML's complaints into a {@link YamlFault}. */
    <T> T explaining(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (MarkedYAMLException e) {
            throw new YamlFault(
                    "invalid YAML: " + e.getProblem(), advice(e.getProblemMark()), index(e.getProblemMark()));
        } catch (ReaderException e) {
            throw new YamlFault(
                    String.format(Locale.ROOT, "YAML does not allow the character U+%04X", e.getCodePoint()),
                    "write it as an escape in double quotes",
                    text == null ? 0 : text.indexOf(e.getCodePoint()));
        } catch (NumberFormatException e) {
            throw new YamlFault("invalid YAML: an escape is out of range", "correct the escape", lastIndex);
        }
    }

    /** Names what pasted text brings along, if it is near the fault. */
    private static String advice(Mark mark) {
        int[] buffer = mark.getBuffer();
        int from = Math.max(0, mark.getPointer() - 200);
        String near = new String(buffer, from, Math.max(0, Math.min(buffer.length, mark.getPointer() + 3) - from));
        if (near.endsWith("```")) {
            return "remove the lines of the Markdown code fence (```)";
        }
        return near.indexOf('\u00A0') >= 0
                ? "replace the no-break space (U+00A0) on or above this line with a plain one"
                : "indent with spaces, and put text that holds \": \" or starts with a symbol in quotes";
    }

    /** SnakeYAML counts code points. Marks come nearly in order, so each is found from the last. */
    private int index(Mark mark) {
        if (text == null) {
            lastIndex = mark.getLine() + 1;
            return lastIndex;
        }
        lastIndex = text.offsetByCodePoints(lastIndex, mark.getIndex() - lastCodePoint);
        lastCodePoint = mark.getIndex();
        return lastIndex;
    }

    void forgetAnchors() {
        anchors.clear();
    }

    YamlNode node(int depth) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        int start = index(event.getStartMark());
        if (event instanceof AliasEvent) {
            return alias(event.getAnchor(), start, depth);
        }
        long weightBefore = weight++;
        int deepestBefore = deepest;
        deepest = depth;
        YamlNode node;
        if (event instanceof ScalarEvent scalar) {
            weight += scalar.getValue().length() / 64;
            node = scalar(scalar, start);
        } else {
            reach(depth + 1, start);
            String tag = ((CollectionStartEvent) event).getTag();
            if (tag != null && !tag.equals(STANDARD_TAG + "map") && !tag.equals(STANDARD_TAG + "seq")) {
                throw unknownTag(tag, start);
            }
            node = event.is(Event.ID.SequenceStart) ? sequence(start, depth + 1) : mapping(start, depth + 1);
        }
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(node, weight - weightBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private void reach(int depth, int start) {
        deepest = Math.max(deepest, depth);
        if (depth > bounds.depth) {
            throw new YamlFault(Nesting.exceeded("the YAML", bounds.depth), bounds.depthHelp, start);
        }
    }

    private YamlNode alias(String name, int start, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new YamlFault(
                    "no anchor &" + name + " ends before this alias",
                    "define the anchor first, or put text that starts with * in quotes",
                    start);
        }
        reach(depth + anchored.height(), start);
        weight += anchored.weight();
        aliasedWeight += anchored.weight();
        // A stream has no bound on its size, so its aliases may grow with it.
        long earned = text == null && anchored.weight() < MAX_ALIASED_VALUES / 100 ? 100 * (weight - aliasedWeight) : 0;
        if (aliasedWeight > bounds.aliased + earned) {
            throw new YamlFault("aliases stand for more than " + bounds.aliased + " values", bounds.aliasedHelp, start);
        }
        return anchored.node();
    }

    private Scalar scalar(ScalarEvent event, int start) {
        String value = event.getValue();
        String tag = event.getTag();
        int end = index(event.getEndMark());
        if (tag == null ? !event.isPlain() : tag.equals("!") || tag.equals(STANDARD_TAG + "str")) {
            return new Scalar(value, TextNode.valueOf(value), start, end);
        }
        return new Scalar(value, tag == null ? null : tagged(value, tag, start), start, end);
    }

    private static JsonNode tagged(String text, String tag, int start) {
        JsonNode value = YamlReader.value(new Scalar(text, null, start, start));
        if (tag.equals(STANDARD_TAG + "float") && value.isIntegralNumber()) {
            return NumberLiteral.of(value.asText() + ".0");
        }
        String type = value.isNumber()
                ? (value.isIntegralNumber() ? "int" : "float")
                : value.isBoolean() ? "bool" : value.isNull() ? "null" : "timestamp";
        if (!tag.equals(STANDARD_TAG + type)) {
            throw unknownTag(tag, start);
        }
        return value;
    }

    private static YamlFault unknownTag(String tag, int start) {
        return new YamlFault(
                "the YAML tag " + tag.replace(STANDARD_TAG, "!!") + " does not give a JSON value here",
                "remove the tag, or put text that starts with ! in quotes",
                start);
    }

    private Sequence sequence(int start, int depth) {
        List<YamlNode> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth));
        }
        return new Sequence(items, start, index(parser.getEvent().getEndMark()));
    }

    private Mapping mapping(int start, int depth) {
        Map<String, Member> merged = new LinkedHashMap<>();
        Map<String, Member> own = new LinkedHashMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            YamlNode key = node(depth);
            if (!(key instanceof Scalar name)) {
                throw new YamlFault("expected a key, found a list or mapping", "put the key in quotes", key.start());
            }
            YamlNode value = node(depth);
            if (name.typed() == null && name.text().equals("<<")) {
                merge(value, merged);
            } else {
                addOnce(own, new Member(name, value));
            }
        }
        merged.putAll(own);
        return new Mapping(
                List.copyOf(merged.values()), start, index(parser.getEvent().getEndMark()));
    }

    static void addOnce(Map<String, Member> members, Member member) {
        if (members.put(identity(member.key()), member) != null) {
            throw YamlReader.repeated(member.key());
        }
    }

    /** Tells the key {@code 1} from the key {@code "1"}. */
    private static String identity(Scalar key) {
        return (key.isText() ? '"' : ' ') + key.text();
    }

    /** Of several merged mappings the first wins, and the last gives the first keys. */
    private static void merge(YamlNode value, Map<String, Member> into) {
        List<YamlNode> sources = value instanceof Sequence sequence ? sequence.items() : List.of(value);
        for (int i = sources.size() - 1; i >= 0; i--) {
            if (!(sources.get(i) instanceof Mapping mapping)) {
                throw new YamlFault(
                        "<< takes a mapping or a list of mappings", "name an anchored mapping", value.start());
            }
            mapping.members().forEach(member -> into.put(identity(member.key()), member));
        }
    }
}
