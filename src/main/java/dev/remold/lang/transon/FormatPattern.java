package dev.remold.lang.transon;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Items;
import dev.remold.convert.PythonText;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern of Python's {@code str.format}, and the rule {@code format}. */
final class FormatPattern {
    private static final Pattern FIELD =
            Pattern.compile("([^\\[\\]!:.{}]*+)((?:\\[[^\\]]++])*+)(?:!([sr]))?(?::(.*+))?", Pattern.DOTALL);

    /** A field, after the plain text that leads to it. The argument and each step are an index or a key. */
    private record Field(
            String before, List<String> path, @Nullable String conversion, FormatPattern spec) {}

    /** How the fields without a name are numbered, across a pattern and its specs. */
    private static final class Numbering {
        int next;
        boolean manual;
    }

    private final String text;
    private final List<Field> fields = new ArrayList<>();
    private final StringBuilder tail = new StringBuilder();
    private final Remembered<FormatSpec> asSpec = new Remembered<>(FormatSpec::new);

    static Template compile(Site site) {
        Remembered<FormatPattern> parsed = new Remembered<>(text -> new FormatPattern(text, new Numbering(), 0));
        site.at("pattern").tryConstant(parsed::of);
        Template pattern = site.at("pattern").compile();
        Template subject = site.has("value") ? site.at("value").compile() : scope -> scope.current;
        Template fallback = site.at("default").compile();
        return scope -> {
            JsonNode text = pattern.evaluate(scope);
            JsonNode value = subject.evaluate(scope);
            if (lacksContent(value)) {
                return fallback.evaluate(scope);
            }
            return TextNode.valueOf(parsed.of(text).format(value.isContainerNode() ? value : JsonArray.wrap(value)));
        };
    }

    private static boolean lacksContent(JsonNode value) {
        if (value instanceof JsonObject || value instanceof JsonArray) {
            for (JsonNode inner : value) {
                if (inner.isMissingNode()) {
                    return true;
                }
            }
        }
        return value.isMissingNode();
    }

    private FormatPattern(String text, Numbering numbering, int depth) {
        this.text = text;
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            boolean doubled = text.startsWith("{{", at) || text.startsWith("}}", at);
            if (doubled || (c != '{' && c != '}')) {
                tail.append(c);
                at += doubled ? 2 : 1;
            } else {
                int end = fieldEnd(at);
                addField(at, end, numbering, depth);
                at = end;
            }
        }
    }

    private int fieldEnd(int start) {
        int open = 0;
        for (int at = start; at < text.length() && open >= 0; at++) {
            open += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
            if (open == 0) {
                return at + 1;
            }
        }
        throw mistake("this brace has no partner", start, start + 1, "write {{ or }} for a brace itself");
    }

    private void addField(int start, int end, Numbering numbering, int depth) {
        Matcher parts = FIELD.matcher(text).region(start + 1, end - 1);
        if (!parts.matches() || depth > 1) {
            throw mistake(
                    "this is not a field", start, end, "write {name[key][0]!r:spec}, where each part is optional");
        }
        String argument = parts.group(1);
        numbering.manual |= isIndex(argument);
        List<String> path =
                new ArrayList<>(List.of(argument.isEmpty() ? Integer.toString(numbering.next++) : argument));
        if (numbering.manual && numbering.next > 0) {
            throw mistake("{} and numbered fields cannot be mixed", start, end, "number all of them");
        }
        String steps = parts.group(2);
        if (!steps.isEmpty()) {
            path.addAll(PythonText.split(steps.substring(1, steps.length() - 1), "][", -1));
        }
        FormatPattern spec = new FormatPattern(Objects.requireNonNullElse(parts.group(4), ""), numbering, depth + 1);
        if (spec.fields.isEmpty()) {
            spec.asSpec.of(TextNode.valueOf(spec.text));
        }
        fields.add(new Field(tail.toString(), path, parts.group(3), spec));
        tail.setLength(0);
    }

    private DataException mistake(String message, int start, int end, String help) {
        return new DataException(
                Diagnostic.of(message).withExcerpt(text, start, end).withHelp(help));
    }

    private static boolean isIndex(String step) {
        for (int i = 0; i < step.length(); i++) {
            if (step.charAt(i) < '0' || step.charAt(i) > '9') {
                return false;
            }
        }
        return !step.isEmpty();
    }

    private String format(JsonNode arguments) {
        StringBuilder result = new StringBuilder();
        for (Field field : fields) {
            JsonNode value = Values.finished(lookUp(arguments, field.path()));
            if (field.conversion() != null) {
                boolean quotes = field.conversion().equals("r") && value.isTextual();
                value = TextNode.valueOf(quotes ? "'" + value.textValue() + "'" : Json.textForm(value));
            }
            String spec = field.spec().format(arguments);
            result.append(field.before())
                    .append(
                            spec.isEmpty()
                                    ? Json.textForm(value)
                                    : field.spec()
                                            .asSpec
                                            .of(TextNode.valueOf(spec))
                                            .format(value));
        }
        return result.append(tail).toString();
    }

    private static JsonNode lookUp(JsonNode arguments, List<String> path) {
        JsonNode value = arguments;
        for (String step : path) {
            JsonNode inner = !isIndex(step)
                    ? value.path(step)
                    : (value.isTextual() ? Items.of(Values.sequence(value)) : value)
                            .path(step.length() > 9 ? -1 : Integer.parseInt(step));
            if (inner.isMissingNode()) {
                throw new DataException(
                        "the pattern asks for " + (isIndex(step) ? "item " + step : "\"" + step + "\"")
                                + ", which is not in " + Json.describe(value),
                        "an array fills {} and {0}, and an object fills {name}");
            }
            value = inner;
        }
        return value;
    }
}
