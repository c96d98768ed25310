package dev.remold.playbook;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.io.csv.TextLayout;
import dev.remold.lang.template.Template;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Names the files of writing steps and of outputs. */
final class Destinations {
    private final String playbook;
    private final Map<String, String> parameters;

    Destinations(String playbook, Map<String, String> parameters) {
        this.playbook = playbook;
        this.parameters = parameters;
    }

    /** None for a step that writes nothing. For a graph, the vertices and then the edges. */
    List<Destination> ofStep(String pipeline, Entry step) {
        String prefix = playbook + "." + pipeline;
        return switch (step.kind()) {
            case "emit" -> {
                UnaryOperator<String> file = step.options().path("useName").booleanValue()
                        ? name -> name.substring(name.lastIndexOf('.') + 1) + ".json.gz"
                        : name -> prefix + "." + name + ".json.gz";
                yield List.of(named(step, "name", name -> pipeline + "." + name, file, Encoding.JSON));
            }
            case "tableWrite" -> List.of(named(step, step.fileKey(), name -> pipeline, name -> name, table(step)));
            case "graphBuild" -> graph(step, pipeline, prefix);
            default -> List.of();
        };
    }

    List<Destination> ofOutput(String key, Entry output) {
        if (output.kind().equals("graph")) {
            return graph(output, key, output.parse("path", path -> Template.constant(path, parameters)));
        }
        Encoding encoding = output.kind().equals("json") ? Encoding.JSON : table(output);
        return List.of(named(output, output.fileKey(), name -> key, name -> name, encoding));
    }

    private Destination named(
            Entry entry, String option, UnaryOperator<String> key, UnaryOperator<String> file, Encoding encoding) {
        Template template = entry.parse(option, text -> Template.compile(text, parameters));
        if (!template.usesRow()) {
            String name = template.render(NullNode.instance);
            return new Destination(key.apply(name), entry.label(), file.apply(name), null, encoding);
        }
        // The dots inside a tag are not those of the name.
        String shown = file.apply(entry.text(option).replaceAll("\\{\\{.*?}}+", "*"));
        return new Destination(
                key.apply(entry.text(option)),
                entry.label(),
                shown,
                record -> file.apply(template.render(record)),
                encoding);
    }

    private static List<Destination> graph(Entry entry, String key, String prefix) {
        return Stream.of(".vertex", ".edge")
                .map(part ->
                        new Destination(key + part, entry.label(), prefix + part + ".json.gz", null, Encoding.JSON))
                .toList();
    }

    private static Encoding table(Entry entry) {
        List<String> columns = Drivers.texts(entry.options().path("columns"));
        if (columns.isEmpty()) {
            throw new RuleException(
                    Diagnostic.of("a table needs at least one column").under("columns"));
        }
        return new TableEncoding(
                columns,
                TextLayout.separator(entry.options()),
                entry.text("header"),
                !entry.options().path("skipColumnHeader").booleanValue());
    }
}
