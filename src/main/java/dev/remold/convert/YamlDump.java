package dev.remold.convert;

import java.io.IOException;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Ordering;
import java.util.regex.Pattern;
import java.io.StringWriter;
import java.io.UncheckedIOException;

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
    /** What other YAML 1.1 readers take for a timestamp, a merge key or a default value. */
    private static final Pattern OTHER_TYPES = Pattern.compile("<<|=|\\d{4}-\\d\\d-\\d\\d"
            + "|\\d{4}-\\d\\d?-\\d\\d?([Tt]|[ \\t]+)\\d\\d?:\\d\\d:\\d\\d(\\.\\d*)?([ \\t]*(Z|[-+]\\d\\d?(:\\d\\d)?))?");

    private final Emitter emitter;

    private YamlDump(StringWriter out) {
        DumperOptions options = new DumperOptions();
        options.setAllowUnicode(false);
        options.setLineBreak(DumperOptions.LineBreak.UNIX);
        emitter = new Emitter(out, options);
    }

    static String of(JsonNode value) {
        StringWriter out = new StringWriter();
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
        scalar(text, YamlScalars.isText(text) && !OTHER_TYPES.matcher(text).matches());
    }

    private void scalar(String text, boolean mayBeBare) throws IOException {
        emitter.emit(new ScalarEvent(null, null, new ImplicitTuple(mayBeBare, true), text, null, null, ScalarStyle.PLAIN));
    }
}
