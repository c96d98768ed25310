package dev.remold.lang.transon;

import static dev.remold.lang.transon.Values.array;
import static dev.remold.lang.transon.Values.integer;
import static dev.remold.lang.transon.Values.number;
import static dev.remold.lang.transon.Values.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.Arithmetic;
import dev.remold.convert.Casts;
import dev.remold.convert.Comparison;
import dev.remold.convert.Items;
import dev.remold.convert.LetterCase;
import dev.remold.convert.PythonRegex;
import dev.remold.convert.PythonText;
import dev.remold.convert.TimeFormat;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.Ordering;
import dev.remold.json.Slice;
import dev.remold.json.Sums;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** One {@code call} of a function. */
final class Call implements Template {
    private final Builtin function;
    private final Template arguments;
    private final Remembered<PythonRegex> regex = new Remembered<>(PythonRegex::compile);
    private final Remembered<TimeFormat> timeFormat = new Remembered<>(Codecs::timeFormat);

    private Call(Builtin function, Template arguments) {
        this.function = function;
        this.arguments = arguments;
    }

    static Template compile(Site site) {
        Map<String, Builtin> known = new LinkedHashMap<>();
        for (Builtin each : Builtin.values()) {
            known.put(each.written(), each);
        }
        Builtin function = known.get(site.json().path("name").asText());
        if (function == null) {
            return site.at("name").unknown("function", known.keySet());
        }
        Site values = site.at("values");
        Template only = site.has("value") ? site.at("value").compile() : scope -> scope.current;
        Call call = new Call(function, site.has("values") ? values.compileArray() : new Elements(List.of(only)));
        if (values.json().isArray() || !site.has("values")) {
            Diagnostic mistake =
                    function.checkCount(site.has("values") ? values.json().size() : 1);
            if (mistake != null) {
                return site.mistake(mistake);
            }
            call.checkPatterns(
                    values.at(1, values.json().path(1)),
                    values.at(2, values.json().path(2)));
        }
        return call;
    }

    private void checkPatterns(Site second, Site third) {
        switch (function) {
            case REGEX_MATCH, REGEX_REPLACE ->
                second.tryConstant(pattern -> {
                    PythonRegex compiled = regex.of(pattern);
                    third.tryConstant(replacement -> compiled.replacer(text(replacement)));
                });
            case FROM_EPOCH, TO_EPOCH -> second.tryConstant(this::format);
            default -> {}
        }
    }

    @Override
    public JsonNode evaluate(Scope scope) {
        JsonArray args = array(arguments.evaluate(scope));
        Diagnostic mistake = function.checkCount(args.size());
        if (mistake != null) {
            throw new DataException(mistake);
        }
        for (int i = 0; i < args.size() && function != Builtin.BOOL; i++) {
            if (args.value(i).isMissingNode()) {
                throw Values.mismatch("an argument for " + function.written(), Values.NOTHING);
            }
        }
        return apply(args.value(0), args.path(1), args.path(2));
    }

    /** An argument that is left out is a missing node. */
    private JsonNode apply(JsonNode x, JsonNode y, JsonNode z) {
        return switch (function) {
            case STR -> string(Json.textForm(Values.finished(x)));
            case INT -> !y.isMissingNode() ? Casts.toInt(x, integer(y)) : x.isNull() ? x : Casts.toInt(x);
            case FLOAT -> x.isNull() ? x : Casts.toFloat(x);
            case BOOL -> x.isMissingNode() ? BooleanNode.FALSE : Casts.toBool(x);
            case TYPE -> string(x.isIntegralNumber() ? "int" : x.isNumber() ? "float" : Json.typeName(x));
            case UPPER -> string(LetterCase.upper(text(x)));
            case LOWER -> string(LetterCase.lower(text(x)));
            case CAPITALIZE -> string(LetterCase.capitalize(text(x)));
            case REPLACE -> string(PythonText.replace(text(x), text(y), text(z), -1));
            case REMOVEPREFIX -> string(PythonText.removePrefix(text(x), text(y)));
            case REMOVESUFFIX -> string(PythonText.removeSuffix(text(x), text(y)));
            case STRIP -> string(PythonText.strip(text(x), isAbsent(y) ? null : text(y)));
            case LSTRIP -> string(PythonText.lstrip(text(x), isAbsent(y) ? null : text(y)));
            case RSTRIP -> string(PythonText.rstrip(text(x), isAbsent(y) ? null : text(y)));
            case SLICE -> slice(x, new Slice((long) integer(y), isAbsent(z) ? null : Long.valueOf(integer(z)), 1));
            case LENGTH -> Items.size(Values.sequence(x));
            case REVERSED -> slice(x, new Slice(null, null, -1));
            case FLATTEN -> Builders.concatenated(array(x).asList());
            case SUM -> sum(array(x));
            case MIN -> array(x).isEmpty() && !y.isMissingNode() ? y : Comparison.min(array(Values.finished(x)));
            case MAX -> array(x).isEmpty() && !y.isMissingNode() ? y : Comparison.max(array(Values.finished(x)));
            case SORTED -> sorted(array(x));
            case UNIQUE -> unique(array(x));
            case ABS -> Arithmetic.abs(number(x));
            case FLOOR -> Arithmetic.floor(number(x));
            case CEIL -> Arithmetic.ceil(number(x));
            case ROUND -> isAbsent(y) ? Arithmetic.round(number(x)) : Arithmetic.round(number(x), integer(y));
            case B64ENCODE -> string(Base64.getEncoder().encodeToString(text(x).getBytes(UTF_8)));
            case B64DECODE -> string(Codecs.fromBase64(x));
            case UUID5 -> string(Codecs.uuid5(x, text(y)));
            case FROM_EPOCH -> string(format(y).format(Codecs.fromEpoch(x)));
            case TO_EPOCH -> Codecs.toEpoch(x, format(y));
            case REGEX_MATCH -> regex.of(y).groups(text(x));
            case REGEX_REPLACE -> string(regex.of(y).replacer(text(z)).apply(text(x)));
        };
    }

    private static boolean isAbsent(JsonNode argument) {
        return argument.isMissingNode() || argument.isNull();
    }

    private static JsonNode string(String text) {
        return TextNode.valueOf(text);
    }

    private TimeFormat format(JsonNode argument) {
        return timeFormat.of(isAbsent(argument) ? string("%Y-%m-%dT%H:%M:%SZ") : argument);
    }

    private static JsonNode slice(JsonNode value, Slice slice) {
        if (value.isArray()) {
            return slice.of(JsonArray.of(value));
        }
        if (!value.isTextual()) {
            throw Values.mismatch("a string or an array", value);
        }
        StringBuilder part = new StringBuilder();
        slice.of(Items.of(Values.sequence(value))).forEach(character -> part.append(character.textValue()));
        return string(part.toString());
    }

    private static JsonNode sum(JsonArray numbers) {
        numbers.forEach(Values::number);
        return Values.finite(Sums.sum(numbers));
    }

    private static JsonNode sorted(JsonArray items) {
        for (JsonNode item : items) {
            if (!item.isValueNode()
                    || item.isNull()
                    || item.getNodeType() != items.value(0).getNodeType()) {
                throw Values.mismatch("only numbers, only strings or only booleans", item);
            }
        }
        return Comparison.sorted(items);
    }

    private static JsonNode unique(JsonArray items) {
        Set<JsonNode> seen = new TreeSet<>(Ordering::compare);
        List<JsonNode> firsts = new ArrayList<>();
        for (JsonNode item : items) {
            if (!item.isValueNode()) {
                throw Values.mismatch("only strings, numbers, booleans and nulls", item);
            }
            if (seen.add(Values.counted(item))) {
                firsts.add(item);
            }
        }
        return JsonArray.copyOf(firsts);
    }
}
