package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A place in a template that is being compiled. Mistakes are collected, so that all are reported at once. */
record Site(JsonNode json, List<Object> path, Level level, List<Diagnostic> mistakes) {
    Site at(String key) {
        return at(key, json.path(key));
    }

    Site at(Object step, JsonNode inner) {
        List<Object> longer = new ArrayList<>(path);
        longer.add(step);
        return new Site(inner, List.copyOf(longer), level, mistakes);
    }

    Site in(Level inner) {
        return new Site(json, path, inner, mistakes);
    }

    boolean has(String key) {
        return json.has(key);
    }

    /** The elements of a list that must be written out. */
    List<Site> elements() {
        List<Site> elements = new ArrayList<>();
        if (json.isArray()) {
            JsonArray.of(json).asList().forEach(each -> elements.add(at(elements.size(), each)));
        } else {
            mistake("expected a list, found " + Json.describe(json), "");
        }
        return elements;
    }

    /** The members of a mapping that must be written out. */
    Map<String, Site> members() {
        Map<String, Site> members = new LinkedHashMap<>();
        if (json.isObject()) {
            json.forEachEntry((name, value) -> members.put(name, at(name, value)));
        } else {
            mistake("expected a mapping, found " + Json.describe(json), "");
        }
        return members;
    }

    /** The template here. A parameter that is left out gives nothing. */
    Template compile() {
        if (!json.isContainerNode()) {
            return new Template.Constant(json);
        }
        if (has("$")) {
            return Rule.compile(this);
        }
        List<Template> parts = (json.isArray() ? elements() : members().values())
                .stream().map(Site::compile).toList();
        if (parts.stream().allMatch(Template.Constant.class::isInstance)) {
            return new Template.Constant(json);
        }
        if (json.isArray()) {
            return new Template.Elements(parts);
        }
        JsonObject shape = JsonObject.of(json);
        return scope -> shape.withValues(Template.evaluateAll(parts, scope));
    }

    /** A template that must give an array. */
    Template compileArray() {
        if (!json.isArray() && !has("$")) {
            return mistake("expected a list or a rule that gives one, found " + Json.describe(json), "");
        }
        return compile();
    }

    /** Runs now what would otherwise fail on every record, if the template here is a plain value. */
    void tryConstant(Consumer<JsonNode> use) {
        if (json.isValueNode()) {
            try {
                use.accept(json);
            } catch (DataException e) {
                mistake(e.diagnostic());
            }
        }
    }

    Template mistake(String message, String help) {
        return mistake(Diagnostic.of(message).withHelp(help));
    }

    /** Notes a mistake, and gives a stand-in that is never run. */
    Template mistake(Diagnostic diagnostic) {
        mistakes.add(diagnostic.under(path.toArray()));
        return new Template.Constant(Values.NOTHING);
    }

    Template unknown(String what, Collection<String> known) {
        return mistake(Diagnostic.of("unknown " + what + " " + Json.shorten(json, 40))
                .withHelp("the " + what + "s are " + String.join(" ", known))
                .suggesting(json.asText(), known));
    }

    /** The rule, with failures that say which one it is. */
    Template located(Template rule) {
        return scope -> {
            try {
                return rule.evaluate(scope);
            } catch (DataException e) {
                throw locate(e);
            }
        };
    }

    /** Adds this rule's path to a failure, unless a rule further inside has added its own. */
    DataException locate(DataException failure) {
        Diagnostic diagnostic = failure.diagnostic();
        return diagnostic.setting().isEmpty()
                ? failure.with(diagnostic.under(json.path("$").asText()).under(path.toArray()))
                : failure;
    }
}
