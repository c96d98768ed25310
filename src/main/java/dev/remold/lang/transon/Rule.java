package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules, each with the sets of parameters that it takes. */
enum Rule {
    THIS(""),
    PARENT(""),
    ITEM(""),
    KEY(""),
    VALUE(""),
    INDEX(""),
    SET("name"),
    GET("name default?"),
    ATTR("name default?", "names default?"),
    OBJECT("key value", "fields"),
    MAP("item", "items", "key value"),
    FILTER("cond"),
    ZIP("items"),
    JOIN("items sep? default?"),
    SPLIT("sep"),
    CHAIN("funcs"),
    EXPR("op value?", "op values"),
    CALL("name value?", "name values"),
    FORMAT("pattern value? default?"),
    SWITCH("key cases default?"),
    COND("cases default?"),
    FILE("name content"),
    INCLUDE("name default?");

    private static final Set<String> RESERVED = Set.of("this", "item", "key", "value", "index");

    /** The forms, with a bar between them. */
    private final String forms;

    Rule(String... forms) {
        this.forms = String.join("|", forms);
    }

    static Template compile(Site site) {
        List<String> names = new ArrayList<>();
        for (Rule rule : values()) {
            names.add(rule.name().toLowerCase(Locale.ROOT));
        }
        int index = names.indexOf(site.json().path("$").asText());
        if (index < 0) {
            return site.at("$").unknown("rule", names);
        }
        Rule rule = values()[index];
        Diagnostic mistake = checkParameters(
                names.get(index), rule.forms, JsonObject.of(site.json()).without("$"));
        return mistake == null ? rule.build(site) : site.mistake(mistake);
    }

    /** Null when the keys of {@code given} are those of one form. */
    static @Nullable Diagnostic checkParameters(String what, String forms, JsonObject given) {
        List<String> written = List.of(given.names());
        for (String form : forms.split("\\|", -1)) {
            if (names(form).containsAll(written) && written.containsAll(names(form.replaceAll("\\w+\\?", "")))) {
                return null;
            }
        }
        String help = what + " takes "
                + (forms.isEmpty()
                        ? "no parameters"
                        : forms.replace(" ", ", ").replace("?", " (optional)").replace("|", "; or "));
        for (String key : written) {
            if (!names(forms).contains(key)) {
                return Diagnostic.of("unknown parameter \"" + key + "\"")
                        .withHelp(help)
                        .suggesting(key, names(forms))
                        .under(key);
            }
        }
        boolean incomplete =
                Stream.of(forms.split("\\|", -1)).anyMatch(form -> names(form).containsAll(written));
        return Diagnostic.of(
                        incomplete
                                ? "a parameter of " + what + " is missing"
                                : what + " cannot take " + String.join(" and ", written) + " together")
                .withHelp(help);
    }

    private static List<String> names(String forms) {
        return Stream.of(forms.split("\\W+", -1))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private Template build(Site site) {
        return switch (this) {
            case THIS -> scope -> scope.current;
            case PARENT -> parent(site);
            case ITEM -> slot(site, Scope::item);
            case KEY -> slot(site, Scope::key);
            case VALUE -> slot(site, Scope::value);
            case INDEX -> slot(site, Scope::index);
            case SET -> site.located(set(site));
            case GET -> site.located(get(site));
            case ATTR -> new Attr(site);
            case OBJECT -> site.located(Builders.object(site));
            case MAP, FILTER -> new Loop(site);
            case ZIP -> site.located(Builders.zip(site));
            case JOIN -> site.located(Builders.join(site));
            case SPLIT -> site.located(Builders.split(site));
            case CHAIN -> Chain.compile(site);
            case EXPR -> site.located(Operator.compile(site));
            case CALL -> site.located(Call.compile(site));
            case FORMAT -> site.located(FormatPattern.compile(site));
            case SWITCH -> Choices.byKey(site);
            case COND -> Choices.byCondition(site);
            case FILE -> file(site);
            case INCLUDE ->
                site.mistake("there are no other templates to include", "write it in place, or use a YAML anchor");
        };
    }

    private static Template parent(Site site) {
        site.level().readsParent = true;
        return site.level().isRoot
                ? site.mistake("there is no parent here", "parent works inside map, filter and a chain's later steps")
                : Scope::parent;
    }

    private Template slot(Site site, Template read) {
        Level loop = site.level().loop;
        if (loop == null) {
            return site.mistake(
                    "\"" + site.json().path("$").asText() + "\" is outside any map or filter",
                    "the current value is \"$: this\"");
        }
        loop.readsIndex |= this == INDEX;
        return site.located(read);
    }

    private static Template set(Site site) {
        site.level().setsVariable = true;
        Template name = variableName(site);
        return scope -> {
            scope.set(variable(name.evaluate(scope)));
            return scope.current;
        };
    }

    private static Template get(Site site) {
        Template name = variableName(site);
        Template fallback = site.at("default").compile();
        return scope -> {
            JsonNode value = scope.get(variable(name.evaluate(scope)));
            return value == null ? fallback.evaluate(scope) : value;
        };
    }

    private static Template variableName(Site site) {
        site.at("name").tryConstant(Rule::variable);
        return site.at("name").compile();
    }

    private static String variable(JsonNode name) {
        String text = Values.key(name);
        if (RESERVED.contains(text)) {
            throw new DataException(
                    "a variable cannot be called \"" + text + "\"", "that is written \"$: " + text + "\"");
        }
        return name.isTextual() ? text : '\0' + text;
    }

    private static Template file(Site site) {
        List<Template> parts =
                List.of(site.at("name").compile(), site.at("content").compile());
        return scope -> {
            Template.evaluateAll(parts, scope);
            return Values.NOTHING;
        };
    }
}
