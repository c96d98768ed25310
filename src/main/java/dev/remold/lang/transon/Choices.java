package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.json.Ordering;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code switch} and {@code cond}. */
final class Choices {
    private Choices() {}

    static Template byKey(Site site) {
        Template key = site.at("key").compile();
        Map<JsonNode, Template> cases = new TreeMap<>(Ordering::compare);
        Site written = site.at("cases");
        if (written.json().isArray()) {
            written.elements().forEach(pair -> addPair(written, pair, cases));
        } else {
            written.members().forEach((name, body) -> cases.put(TextNode.valueOf(name), body.compile()));
        }
        Template fallback = site.at("default").compile();
        return scope -> {
            JsonNode value = key.evaluate(scope);
            return (value.isValueNode() ? cases.getOrDefault(Values.counted(value), fallback) : fallback)
                    .evaluate(scope);
        };
    }

    /** Cases whose keys are not all text arrive as pairs, since JSON has no other way to hold them. */
    private static void addPair(Site written, Site pair, Map<JsonNode, Template> cases) {
        JsonNode key = pair.json().path(0);
        if (!key.isValueNode() || pair.json().size() != 2) {
            pair.mistake(
                    "expected a pair of a key and a template, found " + Json.describe(pair.json()),
                    "write the cases of a switch as a mapping; when and then belong to cond");
            return;
        }
        Site body = written.at(Json.textForm(key), pair.json().path(1));
        if (cases.put(Values.counted(key), body.compile()) != null) {
            body.mistake("an earlier case equals " + Json.write(key), "1, 1.0 and true are equal, as are 0 and false");
        }
    }

    static Template byCondition(Site site) {
        List<Template> conditions = new ArrayList<>();
        List<Template> results = new ArrayList<>();
        for (Site arm : site.at("cases").elements()) {
            Diagnostic mistake = arm.json().isObject()
                    ? Rule.checkParameters("a case", "when then", JsonObject.of(arm.json()))
                    : Diagnostic.of("expected a mapping with when and then, found " + Json.describe(arm.json()));
            if (mistake != null) {
                arm.mistake(mistake);
            }
            conditions.add(arm.at("when").compile());
            results.add(arm.at("then").compile());
        }
        Template fallback = site.at("default").compile();
        return scope -> {
            for (int i = 0; i < conditions.size(); i++) {
                if (Values.isTruthy(conditions.get(i).evaluate(scope))) {
                    return results.get(i).evaluate(scope);
                }
            }
            return fallback.evaluate(scope);
        };
    }
}
