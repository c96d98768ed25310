package dev.remold.playbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.Limits;
import dev.remold.load.Registry;
import dev.remold.run.Stage;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles the entries of a playbook, and joins them into one tree of points for each input. For one run. */
final class Wiring {
    /** The steps after which Sifter goes on without a record, and so does a run that was not told to. */
    private static final List<String> LENIENT = List.of("objectValidate", "fieldType");

    private final Outline outline;
    private final Variables variables;
    private final Limits limits;
    private final List<Diagnostic> mistakes;
    private final Drivers drivers;
    private final Destinations destinations;

    /** Where the records of each input and pipeline come out. */
    private final Map<String, Point> streams = new HashMap<>();

    final Map<String, Drivers.Driver> inputs = new LinkedHashMap<>();
    final Map<Entry, Command> programs = new LinkedHashMap<>();

    /** In the order of the file. */
    final List<Stage> stages = new ArrayList<>();

    final List<Destination> files = new ArrayList<>();

    /** The rules whose bad records are always set aside. */
    final Set<String> lenient = new HashSet<>();

    Wiring(Outline outline, Variables variables, Limits limits, List<Diagnostic> mistakes) {
        this.outline = outline;
        this.variables = variables;
        this.limits = limits;
        this.mistakes = mistakes;
        this.drivers = new Drivers(outline.folder, variables.values, limits);
        this.destinations = new Destinations(outline.name(), variables.values);
    }

    Point stream(String name) {
        return streams.computeIfAbsent(name, unused -> new Point());
    }

    /** Notes every mistake. An entry that needs a parameter without a value is passed over. */
    void compile() {
        outline.inputs.forEach((name, input) -> attempt(input, () -> {
            inputs.put(name, drivers.of(input));
            if (input.kind().equals("plugin")) {
                programs.put(input, drivers.command(input));
            }
        }));
        outline.pipelines.forEach((name, pipeline) -> {
            Point[] at = {new Point()};
            stream(pipeline.from()).leadTo(at[0]);
            pipeline.steps().forEach(step -> attempt(step, () -> at[0] = step(name, step, at[0])));
            at[0].leadTo(stream(name));
        });
        outline.outputs.forEach((name, output) -> attempt(output, () -> {
            List<Destination> written = checked(destinations.ofOutput(name, output));
            if (output.kind().equals("graph")) {
                graph(output, stream(output.text("from")), written);
            } else {
                stream(output.text("from")).files.addAll(written);
            }
        }));
    }

    void attempt(Entry entry, Runnable work) {
        if (variables.suffice(entry.options())) {
            locating(entry, work);
        }
    }

    /** Notes the mistakes that the work finds in an entry. */
    void locating(Entry entry, Runnable work) {
        try {
            work.run();
        } catch (RuleException e) {
            // Those of a rule file have their own places.
            e.diagnostics()
                    .forEach(each -> mistakes.add(
                            each.place().line() > 0 ? each : entry.setting().locate(each)));
        }
    }

    private Point step(String pipeline, Entry step, Point from) {
        List<Destination> written = checked(destinations.ofStep(pipeline, step));
        return switch (step.kind()) {
            case "emit", "tableWrite" -> {
                from.files.addAll(written);
                yield from;
            }
            case "graphBuild" -> {
                graph(step, from, written);
                yield from.through(step.stages(List.of(GraphSteps.nothing())), null);
            }
            case "plugin" -> {
                Command command = drivers.command(step);
                programs.put(step, command);
                yield from.through(command);
            }
            case "rules" ->
                through(from, RuleFileStep.stages(step, host(), folder -> registry(folder, Map.of())), null);
            default -> registered(step, from);
        };
    }

    private Point registered(Entry step, Point from) {
        if (LENIENT.contains(step.kind())) {
            lenient.add(step.title());
        }
        String name = step.tableStream();
        if (name == null) {
            return through(from, step.stages(compile(step.kind(), step.options())), null);
        }
        Channel table = new Channel(name, limits);
        table.expectLateReader();
        stream(name).tables.add(table);
        Registry registry = registry(outline.folder, Map.of(name, table::records));
        return through(from, step.stages(registry.compile(step.kind(), step.options())), table);
    }

    private void graph(Entry entry, Point from, List<Destination> written) {
        GraphSteps graph = new GraphSteps(entry, host());
        List<Step> edges = new ArrayList<>(List.of(graph.edges()));
        JsonNode ids = graph.edgeIds();
        if (ids != null) {
            edges.addAll(compile("uuid", ids));
        }
        try {
            if (entry.options().has("edgeFix")) {
                edges.addAll(compile("map", entry.options().path("edgeFix")));
            }
        } catch (RuleException e) {
            throw e.under("edgeFix");
        }
        lenient.add(entry.title());
        Point valid = through(from, entry.stages(List.of(graph.validation())), null);
        through(valid, entry.part("vertices").stages(List.of(graph.vertices())), null)
                .files
                .add(written.get(0));
        through(valid, entry.part("edges").stages(edges), null).files.add(written.get(1));
    }

    private Point through(Point from, List<Stage> compiled, @Nullable Channel table) {
        stages.addAll(compiled);
        return from.through(compiled, table);
    }

    private List<Destination> checked(List<Destination> written) {
        for (Destination file : written) {
            Path path = Outdir.under(outline.folder, file.name());
            if (path == null || Path.of(file.name()).isAbsolute()) {
                throw new RuleException(Diagnostic.of("\"" + file.name() + "\" is not the name of a file inside outdir")
                        .withHelp("give a relative name without \"..\", and choose the folder with outdir"));
            }
            for (Destination other : files) {
                if (file.nameOf() == null
                        && path.equals(Outdir.under(outline.folder, other.name()))
                        && !(file.encoding().canShareFile() && other.encoding().canShareFile())) {
                    throw new RuleException(Diagnostic.of(other.label() + " writes " + file.name() + " too")
                            .withHelp("give a table a file of its own"));
                }
            }
            files.add(file);
        }
        return written;
    }

    private List<Step> compile(String type, JsonNode options) {
        return registry(outline.folder, Map.of()).compile(type, options);
    }

    private Host host() {
        return registry(outline.folder, Map.of()).host();
    }

    private Registry registry(Path folder, Map<String, Iterable<JsonNode>> wired) {
        Registry outer = outline.registry;
        return new Registry(
                outer.addedTypes(),
                outer.addedConverters(),
                new PlaybookHost(outer.host(), variables.values, folder, wired),
                outer.maxRuleBytes());
    }
}
