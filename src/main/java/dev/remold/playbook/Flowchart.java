package dev.remold.playbook;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Draws a playbook in Mermaid's language. */
final class Flowchart {
    private final Outline outline;
    private final List<String> streams = new ArrayList<>();
    private final StringBuilder text = new StringBuilder("flowchart LR\n");
    private int files;

    Flowchart(Outline outline) {
        this.outline = outline;
        streams.addAll(outline.inputs.keySet());
        streams.addAll(outline.pipelines.keySet());
    }

    String draw() {
        outline.inputs.forEach((name, input) -> line(id(name) + "[(" + label(name, input.kind()) + ")]"));
        outline.pipelines.forEach(this::draw);
        outline.outputs.forEach((name, output) -> file(output.text("from"), name, output.text(output.fileKey())));
        return text.toString();
    }

    private void draw(String name, Outline.Pipeline pipeline) {
        String steps = pipeline.steps().stream().map(Entry::kind).collect(Collectors.joining(", "));
        line(id(pipeline.from()) + " --> " + id(name) + "[" + label(name, steps) + "]");
        for (Entry step : pipeline.steps()) {
            String table = step.tableStream();
            if (table != null) {
                line(id(table) + " -. lookup .-> " + id(name));
            }
            switch (step.kind()) {
                case "emit" -> file(name, step.kind(), step.text("name"));
                case "tableWrite" -> file(name, step.kind(), step.text(step.fileKey()));
                case "graphBuild" -> file(name, step.kind(), step.text("title"));
                default -> {}
            }
        }
    }

    private void file(String from, String title, String detail) {
        line(id(from) + " --> out" + files++ + "[/" + label(title, detail) + "/]");
    }

    private String id(String stream) {
        return "s" + streams.indexOf(stream);
    }

    private void line(String line) {
        text.append("  ").append(line).append('\n');
    }

    private static String label(String title, String detail) {
        return '"' + escape(title) + (detail.isEmpty() ? "" : "<br>" + escape(detail)) + '"';
    }

    private static String escape(String name) {
        StringBuilder escaped = new StringBuilder();
        name.codePoints()
                .forEach(each -> escaped.append(
                        Character.isLetterOrDigit(each) || " _-.,/{}".indexOf(each) >= 0
                                ? Character.toString(each)
                                : "#" + each + ";"));
        return escaped.toString();
    }
}
