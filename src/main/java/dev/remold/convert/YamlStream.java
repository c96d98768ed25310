package dev.remold.convert;

import java.io.Reader;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * The items of a top-level list, or else the documents, of a YAML text of any size. Positions in its nodes and
 * {@link YamlFault}s are line numbers.
 */
public final class YamlStream {
    /** SnakeYAML's time grows with the square of what it must look ahead. */
    private static final int LONGEST_WORD = 2_000_000;

    private final YamlComposer composer;
    private final Parser parser;
    private final boolean list;
    private boolean ended;

    /** A failure of the reader is the cause of a {@code YAMLException}. */
    public YamlStream(Reader text) {
        StreamReader reader = new StreamReader(text) {
            @Override
            public int peek(int ahead) {
                if (ahead > LONGEST_WORD) {
                    throw new YamlFault(
                            "a YAML value runs on for more than " + LONGEST_WORD + " characters without a break",
                            "write such data as JSON",
                            getLine() + 1);
                }
                return super.peek(ahead);
            }
        };
        composer = new YamlComposer(reader);
        parser = composer.parser;
        list = composer.explaining(() -> {
            parser.getEvent();
            return startDocument()
                    && parser.checkEvent(Event.ID.SequenceStart)
                    && ((CollectionStartEvent) parser.peekEvent()).getTag() == null
                    && parser.getEvent() != null;
        });
    }

    /** Whether the values are the items of one list, not documents. */
    public boolean isList() {
        return list;
    }

    /** Enters the next document that is not empty. False at the end of the text. */
    private boolean startDocument() {
        while (!parser.getEvent().is(Event.ID.StreamEnd)) {
            Event first = parser.peekEvent();
            if (!first.is(Event.ID.Scalar)
                    || first.getStartMark().getIndex() != first.getEndMark().getIndex()) {
                return true;
            }
            parser.getEvent();
            parser.getEvent();
        }
        ended = true;
        return false;
    }

    public boolean hasNext() {
        return composer.explaining(() -> {
            if (!ended && list && parser.checkEvent(Event.ID.SequenceEnd)) {
                parser.getEvent();
                endDocument();
                if (!ended) {
                    throw new YamlFault(
                            "a second YAML document follows a list of records",
                            "join the lists, or write one document for each record",
                            parser.peekEvent().getStartMark().getLine() + 1);
                }
            } else if (!ended && parser.checkEvent(Event.ID.DocumentEnd)) {
                endDocument();
            }
            return !ended;
        });
    }

    private void endDocument() {
        parser.getEvent();
        composer.forgetAnchors();
        startDocument();
    }

    /** Only after {@link #hasNext} has said so. */
    public YamlNode next() {
        return composer.explaining(() -> composer.node(list ? 1 : 0));
    }
}
