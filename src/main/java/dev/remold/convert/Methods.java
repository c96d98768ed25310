package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateNode.Kind;
import dev.remold.spi.Converter;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Compiles the {@code args} of {@code operator.methodcaller}: a method's name, then its arguments. */
final class Methods {
    private static final List<String> NAMES = List.of(
            "upper",
            "lower",
            "title",
            "capitalize",
            "strip",
            "lstrip",
            "rstrip",
            "split",
            "rsplit",
            "splitlines",
            "replace",
            "removeprefix",
            "removesuffix",
            "startswith",
            "endswith",
            "zfill",
            "join",
            "count",
            "get",
            "isoformat",
            "strftime",
            "timestamp",
            "date",
            "time",
            "weekday");

    private final Arguments args;
    private final String name;

    private Methods(Arguments args) {
        this.args = args;
        this.name = args.text(0);
    }

    /** The method as a converter of values that are not null. */
    static Converter compile(Arguments args) {
        return new Methods(args).compile();
    }

    private Converter compile() {
        return switch (name) {
            case "upper" -> takes(0, 0).edit(LetterCase::upper);
            case "lower" -> takes(0, 0).edit(LetterCase::lower);
            case "title" -> takes(0, 0).edit(LetterCase::title);
            case "capitalize" -> takes(0, 0).edit(LetterCase::capitalize);
            case "strip", "lstrip", "rstrip" -> takes(0, 1).strip(args.optionalText(1));
            case "split", "rsplit" -> takes(0, 2).split(args.optionalText(1), args.integer(2, -1));
            case "splitlines" -> takes(0, 1).splitLines(args.integer(1, 0) != 0);
            case "replace" -> takes(2, 3).replace(args.text(1), args.text(2), args.integer(3, -1));
            case "removeprefix", "removesuffix" -> takes(1, 1).remove(args.text(1));
            case "startswith", "endswith" -> takes(1, 3).hasAffix(args.texts(1));
            case "count" -> takes(1, 3).count(args.text(1));
            case "zfill" -> takes(1, 1).zfill(args.integer(1, 0));
            case "join" -> takes(1, 1).join();
            case "get" -> takes(1, 2).get(args.text(1), args.any(2));
            case "isoformat" -> takes(0, 2).isoformat();
            case "strftime" -> takes(1, 1).strftime();
            case "timestamp" -> takes(0, 0).onDate(date -> new DoubleNode(EpochUnit.secondsOf(date)));
            case "weekday" -> takes(0, 0).onDate(date -> IntNode.valueOf((date.weekday() + 6) % 7));
            case "date" -> takes(0, 0).onDate(DateNode::dateOf);
            case "time" -> takes(0, 0).time();
            default ->
                throw new RuleException(Diagnostic.of("unknown method \"" + name + "\"")
                        .withHelp("the methods are " + String.join(", ", NAMES))
                        .suggesting(name, NAMES)
                        .under("args", 0));
        };
    }

    private Methods takes(int least, int most) {
        int given = args.size() - 1;
        if (given < least || given > most) {
            String wanted = most == 0 ? "no" : least == most ? String.valueOf(most) : least + " to " + most;
            throw new RuleException(Diagnostic.of("the method " + name + " takes " + wanted
                            + (least == 1 && most == 1 ? " argument" : " arguments") + " after its name, found "
                            + given)
                    .under("args"));
        }
        return this;
    }

    private Converter onText(Function<String, JsonNode> method) {
        String expected = "a string for the method " + name;
        return value -> method.apply(Mismatch.text(value, expected));
    }

    private Converter edit(UnaryOperator<String> method) {
        String expected = "a string for the method " + name;
        return value -> {
            String text = Mismatch.text(value, expected);
            String result = method.apply(text);
            return result.equals(text) ? value : new TextNode(result);
        };
    }

    private Converter onDate(Function<DateFields, JsonNode> method) {
        return value -> method.apply(DateNode.from(value, Kind.TIME).fields);
    }

    private Converter strip(@Nullable String chars) {
        return switch (name) {
            case "lstrip" -> edit(text -> PythonText.lstrip(text, chars));
            case "rstrip" -> edit(text -> PythonText.rstrip(text, chars));
            default -> edit(text -> PythonText.strip(text, chars));
        };
    }

    private Converter split(@Nullable String separator, int limit) {
        if (separator != null && separator.isEmpty()) {
            throw args.mistake(1, "a separator that is not empty", "builtins.list gives the characters of a string");
        }
        return name.equals("split")
                ? onText(text -> Items.strings(PythonText.split(text, separator, limit)))
                : onText(text -> Items.strings(PythonText.rsplit(text, separator, limit)));
    }

    private Converter splitLines(boolean keepEnds) {
        return onText(text -> Items.strings(PythonText.splitLines(text, keepEnds)));
    }

    private Converter replace(String old, String replacement, int limit) {
        return edit(text -> PythonText.replace(text, old, replacement, limit));
    }

    private Converter remove(String affix) {
        return name.equals("removeprefix")
                ? edit(text -> PythonText.removePrefix(text, affix))
                : edit(text -> PythonText.removeSuffix(text, affix));
    }

    private Converter hasAffix(List<String> affixes) {
        boolean atStart = name.equals("startswith");
        return inWindow(BooleanNode.FALSE, text -> {
            for (String affix : affixes) {
                if (atStart ? text.startsWith(affix) : text.endsWith(affix)) {
                    return BooleanNode.TRUE;
                }
            }
            return BooleanNode.FALSE;
        });
    }

    private Converter count(String part) {
        return inWindow(IntNode.valueOf(0), text -> IntNode.valueOf(PythonText.count(text, part)));
    }

    /** Searches between the optional start and end that follow the first argument. */
    private Converter inWindow(JsonNode nothing, Function<String, JsonNode> search) {
        int start = args.integer(2, 0);
        int end = args.integer(3, Integer.MAX_VALUE);
        return onText(text -> {
            String window = PythonText.window(text, start, end);
            return window == null ? nothing : search.apply(window);
        });
    }

    private Converter zfill(int width) {
        if (args.any(1).isNull() || width > PythonText.MAX_LENGTH) {
            throw args.mistake(1, "a width of at most " + PythonText.MAX_LENGTH, "");
        }
        return edit(text -> PythonText.zfill(text, width));
    }

    /** As in Python, the value is the separator and the argument holds the items. */
    private Converter join() {
        JsonNode items = args.any(1);
        List<String> parts = items.isTextual() || items.isObject()
                ? Items.of(items).asList().stream().map(JsonNode::textValue).toList()
                : args.texts(1);
        String expected = "a string for the method join, which puts the value between the items of its argument";
        return value -> {
            if (value.isArray()) {
                throw Mismatch.of(expected, value, "to join the elements of an array, use join in a jq rule");
            }
            return new TextNode(PythonText.join(Mismatch.text(value, expected), parts));
        };
    }

    private Converter get(String key, JsonNode fallback) {
        return value -> {
            if (!value.isObject()) {
                throw Mismatch.of("an object for the method get", value);
            }
            JsonNode member = value.get(key);
            return member == null ? fallback : member;
        };
    }

    private Converter isoformat() {
        String separator = args.size() > 1 ? args.text(1) : "T";
        if (PythonText.length(separator) != 1) {
            throw args.mistake(1, "one character to stand between date and time", "");
        }
        String precision = args.size() > 2 ? args.text(2) : "auto";
        if (precision.equals("auto")) {
            return value -> new TextNode(DateNode.from(value, null).iso(separator));
        }
        int length =
                switch (precision) {
                    case "hours" -> "hh".length();
                    case "minutes" -> "hh:mm".length();
                    case "seconds" -> DateNode.SECONDS;
                    case "milliseconds" -> "hh:mm:ss.fff".length();
                    case "microseconds" -> DateNode.MICROSECONDS;
                    default -> throw args.mistake(2, "auto, hours, minutes, seconds, milliseconds or microseconds", "");
                };
        return value -> new TextNode(DateNode.from(value, null).iso(separator, length));
    }

    private Converter strftime() {
        String pattern = args.text(1);
        try {
            TimeFormat format = TimeFormat.compile(pattern, TimeFormat.Dialect.PYTHON);
            Kind lacking = format.uses("YyCmdejaAbBhuwUWVGgs") ? Kind.TIME : null;
            return value -> new TextNode(format.format(DateNode.from(value, lacking).fields));
        } catch (RuleException e) {
            throw e.under("args", 1);
        }
    }

    private Converter time() {
        return value -> DateNode.timeOf(DateNode.from(value, Kind.DATE).fields);
    }
}
