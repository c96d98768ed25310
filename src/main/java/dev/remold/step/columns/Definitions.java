package dev.remold.step.columns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.lang.python.Python;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the columns of a table share while they are compiled, and what they turn out to need. */
final class Definitions {
    final List<String> columns = new ArrayList<>();
    final DateCasts dates;
    final Host host;

    /** The names of the table's own functions, in order. */
    final List<String> functions = new ArrayList<>();

    final Map<String, Piece> bodies = new HashMap<>();

    /** Whether anything needs the row's number. */
    boolean isNumbered;

    /** Whether anything needs the {@link Memory}. */
    boolean hasMemory;

    private @Nullable Python python;

    Definitions(JsonNode settings, Host host) {
        this.host = host;
        this.dates = new DateCasts(settings.path("date_order").asText("mdy"));
        for (JsonNode column : settings.path("columns")) {
            columns.add(column.path("name").asText());
        }
    }

    Python python() {
        python = python == null ? new Python() : python;
        return python;
    }

    /** Checks a function, which may call those that were defined before. */
    void define(String name, JsonNode text) {
        List<Token> spelling = Token.all(name);
        if (spelling.size() != 1 || spelling.get(0).kind() != Token.Kind.NAME || Scope.VARIABLES.contains(name)) {
            throw new RuleException(Diagnostic.of("\"" + name + "\" cannot be the name of a function")
                    .withHelp("use one word of letters, digits and _ that is not an injected name"));
        }
        if (!text.isTextual() || text.textValue().isBlank()) {
            throw new RuleException("expected an expression of v as text, found " + Json.describe(text));
        }
        Piece body = new Piece(text.textValue(), Token.all(text.textValue()));
        new Scope(this, 0, Datatype.STR, true).compile(body);
        functions.add(name);
        bodies.put(name, body);
    }
}
