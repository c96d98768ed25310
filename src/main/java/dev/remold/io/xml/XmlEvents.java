package dev.remold.io.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.remold.io.InputFile;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.json.Nesting;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** A parser that opens nothing but its input, and whose entities cannot grow out of proportion to it. */
final class XmlEvents {
    private static final int FREE_ENTITIES = 100_000;
    private static final int FREE_CHARACTERS = 1_000_000;
    private static final int MAX_GROWTH = 100;

    final XMLStreamReader2 reader;
    private final String name;
    private long blankLines;
    private long bytes;
    private long bytesAllowedFor;
    private long characters;

    XmlEvents(InputStream in, String name, Limits limits) {
        this.name = name;
        WstxInputFactory factory = new WstxInputFactory();
        // Prefixes are dropped, so a fragment that does not declare them is read too.
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_DTD_RESOLVER, (XMLResolver)
                (publicId, systemId, base, entity) -> InputStream.nullInputStream());
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 32 * 1024);
        factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, FREE_ENTITIES);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, limits.maxDepth());
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, limits.maxRecordBytes());
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, 16_384);
        try {
            reader = (XMLStreamReader2)
                    factory.createXMLStreamReader(InputFile.borrow(afterBlankLines(in), count -> bytes += count));
        } catch (XMLStreamException e) {
            throw failure(e, e.getLocation());
        }
    }

    /** Feeds often have some before their declaration, where XML allows none. */
    private InputStream afterBlankLines(InputStream in) {
        PushbackInputStream rest = new PushbackInputStream(in);
        try {
            int first = rest.read();
            for (; first == ' ' || first == '\t' || first == '\r' || first == '\n'; first = rest.read()) {
                blankLines += first == '\n' ? 1 : 0;
            }
            if (first >= 0) {
                rest.unread(first);
            }
            return rest;
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
    }

    int next() {
        if (bytes > bytesAllowedFor) {
            bytesAllowedFor = bytes;
            reader.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, FREE_ENTITIES + bytes);
        }
        try {
            return reader.next();
        } catch (XMLStreamException e) {
            throw failure(
                    e,
                    e.getLocation() != null
                            ? e.getLocation()
                            : reader.getLocationInfo().getCurrentLocation());
        }
    }

    /** Adds to {@link #characters}. */
    void count(int more) {
        characters += more;
        if (characters > FREE_CHARACTERS + MAX_GROWTH * bytes) {
            throw refusal(
                    "the entities of this XML make it more than " + MAX_GROWTH + " times as large",
                    "if you trust the file, expand them first with xmllint --noent");
        }
    }

    /** The size of the names and texts so far. */
    long characters() {
        return characters;
    }

    long line() {
        return blankLines + reader.getLocationInfo().getStartLocation().getLineNumber();
    }

    DataException refusal(String message, String help) {
        return DataException.fatal(
                Diagnostic.of(message).withPlace(new Place(name, line(), 0, 0)).withHelp(help));
    }

    private RemoldException failure(XMLStreamException e, @Nullable Location at) {
        boolean isEncoding = e.getCause() instanceof CharConversionException;
        if (e.getCause() instanceof IOException cause && !isEncoding) {
            return IoFailures.reading(name, cause);
        }
        String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        String help = "repair the file there, or check that it is whole";
        if (isEncoding) {
            help = "save it as UTF-8, or name its encoding in the first line: <?xml version=\"1.0\" encoding=\"...\"?>";
        } else if (reason.contains("external entity")) {
            reason = "it uses an external entity, which Remold never opens";
            help = "put the entity's content in its place";
        } else if (reason.startsWith("Undeclared general entity")) {
            help = "write the character itself, or declare the entity in the DOCTYPE; an external DTD is never opened";
        } else if (reason.contains("Element Depth")) {
            help = Nesting.HELP;
        } else if (reason.contains("attribute size")) {
            help = "check for a quote that is never closed, or raise the limit with --max-record-mb";
        } else if (reason.contains("Attribute limit")) {
            help = "write such data as child elements";
        } else if (reason.contains("entity expansion")) {
            help = "if you trust the file, expand its entities first with xmllint --noent";
        }
        // Decoding runs ahead of the parser, whose place then says nothing.
        Place place = at == null || isEncoding
                ? new Place(name, 0, 0, 0)
                : new Place(name, blankLines + at.getLineNumber(), at.getColumnNumber(), 0);
        return DataException.fatal(
                Diagnostic.of("cannot read the XML: " + reason).withPlace(place).withHelp(help));
    }
}
