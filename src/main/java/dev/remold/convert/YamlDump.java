package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Ordering;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** Block YAML as PyYAML writes it by default: keys sorted, nothing but ASCII, lines folded after column 80. */
final class YamlDump {
    /** From this length on, a key stands on a line of its own behind a question mark. */
    private static final int LONG_KEY = 123;

    /** What other YAML 1.1 readers take for a timestamp, a merge key or a default value. */
    private static final Pattern OTHER_TYPES = Pattern.compile(
            "<<|=|\\d{4}-\\d\\d-\\d\\d"
                    + "|\\d{4}-\\d\\d?-\\d\\d?([Tt]|[ \\t]+)\\d\\d?:\\d\\d:\\d\\d(\\.\\d*)?([ \\t]*(Z|[-+]\\d\\d?(:\\d\\d)?))?");

    /** The emitter writes each numeric escape with a call of its own, in small letters, where PyYAML has capitals. */
    private static final class CapitalEscapes extends StringWriter {
        @Override
        public void write(String piece) {
            boolean isNumeric = piece.length() > 2 && piece.charAt(0) == '\\';
            super.write(isNumeric ? piece.substring(0, 2) + LetterCase.upper(piece.substring(2)) : piece);
        }
    }

    private final Emitter emitter;

    private YamlDump(StringWriter out) {
        DumperOptions options = new DumperOptions();
        options.setAllowUnicode(false);
        options.setMaxSimpleKeyLength(LONG_KEY);
        options.setLineBreak(DumperOptions.LineBreak.UNIX);
        emitter = new Emitter(out, options);
    }

    static String of(JsonNode value) {
        if (value.isTextual() && value.textValue().isEmpty()) {
            return "''\n"; // The emitter would put a document marker before it.
        }
        StringWriter out = new CapitalEscapes();
        try {
            new YamlDump(out).document(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String text = out.toString();
        boolean isBare = !value.isContainerNode() && !text.startsWith("'") && !text.startsWith("\"");
        return isBare ? text + "...\n" : text;
    }

    private void document(JsonNode value) throws IOException {
        emitter.emit(new StreamStartEvent(null, null));
        emitter.emit(new DocumentStartEvent(null, null, false, null, null));
        node(value);
        emitter.emit(new DocumentEndEvent(null, null, false));
        emitter.emit(new StreamEndEvent(null, null));
    }

    private void node(JsonNode value) throws IOException {
        if (value.isObject()) {
            JsonObject object = JsonObject.of(value);
            emitter.emit(new MappingStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
            for (String name : Ordering.sortedNames(object)) {
                string(name);
                node(object.path(name));
            }
            emitter.emit(new MappingEndEvent(null, null));
        } else if (value.isArray()) {
            emitter.emit(new SequenceStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
            for (JsonNode element : JsonArray.of(value).asList()) {
                node(element);
            }
            emitter.emit(new SequenceEndEvent(null, null));
        } else if (value.isTextual()) {
            string(value.textValue());
        } else {
            String text = Json.textForm(value);
            // YAML 1.1 knows a float by its point.
            scalar(value.isFloatingPointNumber() && text.indexOf('.') < 0 ? text.replace("e", ".0e") : text, true);
        }
    }

    private void string(String text) throws IOException {
        scalar(
                text,
                text.indexOf('\n') < 0
                        && YamlScalars.isText(text)
                        && !OTHER_TYPES.matcher(text).matches());
    }

    private void scalar(String text, boolean mayBeBare) throws IOException {
        emitter.emit(
                new ScalarEvent(null, null, new ImplicitTuple(mayBeBare, true), text, null, null, ScalarStyle.PLAIN));
    }
}
