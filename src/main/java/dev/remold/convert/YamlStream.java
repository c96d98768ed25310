package dev.remold.convert;

import java.io.Reader;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;

/**
 * The items of a top-level list, or else the documents, of a YAML text of any size. Positions in its nodes and
 * {@link YamlFault}s are line numbers.
 */
public final class YamlStream {
    /** Refuses a value that is too large before all of it is in memory. */
    private static final class Metered extends YamlText {
        private final int most;
        private int start;
        private int startLine = 1;

        Metered(Reader text, int most) {
            super(text);
            this.most = most;
        }

        void startValue() {
            start = getIndex();
            startLine = position();
        }

        @Override
        public int peek(int ahead) {
            // The index may overflow, but not its distance from the start.
            if (getIndex() - start > most) {
                throw new YamlFault(
                        "this record is larger than " + most / 1_000_000 + " MB",
                        "check for a quote that is never closed, or raise the limit with --max-record-mb",
                        startLine);
            }
            return super.peek(ahead);
        }
    }

    private final Metered reader;
    private final YamlComposer composer;
    private final Parser parser;
    private final boolean list;
    private boolean ended;

    /** A failure of the reader is the cause of a {@code YAMLException}. */
    public YamlStream(Reader text, int maxDepth, int maxCharacters) {
        reader = new Metered(text, maxCharacters);
        composer = new YamlComposer(reader, YamlComposer.Bounds.ofData(maxDepth));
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
        YamlNode value = composer.explaining(() -> composer.node(list ? 1 : 0));
        reader.startValue();
        return value;
    }

    /** How many characters have been read, modulo 2^32. */
    public int characters() {
        return reader.getIndex();
    }
}
