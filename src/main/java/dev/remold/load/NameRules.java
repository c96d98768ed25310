package dev.remold.load;

import dev.remold.convert.LetterCase;
import dev.remold.convert.PythonRegex;
import dev.remold.convert.SnakeCase;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import dev.remold.step.Move;
import dev.remold.step.Renaming;
import dev.remold.step.Respelling;

/** Compiles the four forms of a rule in the {@code names} block. */
final class NameRules {
    private NameRules() {}

    static Renaming renaming(JsonObject rule) {
        if (rule.has("from")) {
            return new Move(member(rule, "from"), member(rule, "to"));
        }
        if (rule.has("pattern")) {
            return new Respelling(
                    "keys that match " + rule.path("pattern").asText(), PythonRegex.replacer(rule), false);
        }
        if (rule.has("style")) {
            String style = rule.path("style").asText();
            return new Respelling(
                    "keys to " + style, style.equals("snake_case") ? SnakeCase::of : LetterCase::lower, true);
        }
        return new Renaming.OneKey(rule.path("old").asText(), rule.path("new").asText());
    }

    private static Pointer member(JsonObject rule, String key) {
        try {
            Pointer pointer = Pointer.parse(rule.path(key).asText());
            if (pointer.names().contains("*") || pointer.names().contains("**")) {
                throw new RuleException(Diagnostic.of("a move has no wildcards")
                        .withHelp("put them under \"in\", and start from and to there"));
            }
            return pointer;
        } catch (RuleException e) {
            throw e.under(key);
        }
    }
}
