package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** Checks the settings of a table, and reports the mistakes of all its columns at once. */
final class TableCompiler {
    private final Definitions definitions;
    private final List<Column> columns = new ArrayList<>();
    private final List<Diagnostic> mistakes = new ArrayList<>();

    private TableCompiler(Definitions definitions) {
        this.definitions = definitions;
    }

    static List<Step> compile(JsonNode settings, Host host) {
        if (settings.path("columns").isEmpty()) {
            throw new RuleException(
                    Diagnostic.of("a table needs at least one column").under("columns"));
        }
        TableCompiler compiler = new TableCompiler(new Definitions(settings, host));
        compiler.define(JsonObject.of(settings.path("functions")));
        for (int i = 0; i < settings.path("columns").size(); i++) {
            compiler.add(i, settings.path("columns").path(i));
        }
        if (!compiler.mistakes.isEmpty()) {
            throw new RuleException(compiler.mistakes);
        }
        boolean setsNull = settings.path("on_error").asText().equals("set_null");
        return TableSteps.of(
                new Table(compiler.columns, setsNull),
                settings.path("name").asText("table") + "(" + String.join(", ", compiler.definitions.columns) + ")",
                compiler.definitions.isNumbered,
                compiler.definitions.hasMemory);
    }

    /** Stops at the first mistake, after which every call of that function would be another. */
    private void define(JsonObject functions) {
        for (int i = 0; i < functions.size(); i++) {
            try {
                definitions.define(functions.name(i), functions.value(i));
            } catch (RuleException e) {
                throw e.under("functions", functions.name(i));
            }
        }
    }

    private void add(int index, JsonNode column) {
        String name = definitions.columns.get(index);
        if (definitions.columns.indexOf(name) < index) {
            mistakes.add(Diagnostic.of("there is already a column named \"" + name + "\"")
                    .withHelp("rename or remove one of them")
                    .under("columns", index, "name"));
            return;
        }
        String key = column.has("datatype") ? "datatype" : "valuetype";
        try {
            Datatype type = Datatype.named(column.path(key).asText());
            key = "transform";
            columns.add(new Column(
                    definitions, index, type, Transform.parse(column.path(key).asText())));
        } catch (RuleException e) {
            mistakes.addAll(e.under("columns", index, key).diagnostics());
        }
    }
}
