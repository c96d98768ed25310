package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.Converter;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;

/** The converters that take neither arguments nor options, each with its entry in the reference. */
enum PlainConverter implements Converter {
    INT(
            "builtins.int",
            "An integer of any size, from a string of digits or a number. A number's fraction is cut off; a string with one is an error.",
            "\" -17 \"",
            "-17"),
    FLOAT(
            "builtins.float",
            "The nearest float to a number or a string that spells one. A whole number that a float cannot hold exactly is an error.",
            "\"2.5e3\"",
            "2500.0"),
    STR(
            "builtins.str",
            "The text form: a string itself, a number's digits, a date with a space before its time, anything else as JSON.",
            "10115",
            "\"10115\""),
    BOOL(
            "builtins.bool",
            "False for null, false, zero and anything empty, else true. Text that spells false is an error: use `to_bool`.",
            "[]",
            "false"),
    LEN("builtins.len", "The size of a string, an array or an object.", "\"Zoe\"", "3"),
    ABS("builtins.abs", "The absolute value of a number.", "-4.5", "4.5"),
    ROUND("builtins.round", "The nearest integer. Ties go to the even one.", "2.5", "2"),
    LIST(
            "builtins.list",
            "The items: an array's elements, an object's keys or a string's characters.",
            "{\"red\":1,\"blue\":2}",
            "[\"red\",\"blue\"]"),
    SORTED(
            "builtins.sorted",
            "The items in stable ascending order. They must be all numbers, all strings or all arrays.",
            "[10,9.5,-1]",
            "[-1,9.5,10]"),
    MIN("builtins.min", "The first least item. Having none is an error.", "[4,2.5,9]", "2.5"),
    MAX("builtins.max", "The first greatest item. Having none is an error.", "[4,2.5,9]", "9"),
    SUM(
            "builtins.sum",
            "The sum of an array of numbers: exact for integers, and compensated for rounding if any is a float.",
            "[0.1,0.2,0.3]",
            "0.6"),
    FLOOR("math.floor", "The greatest integer that is not above a number.", "-1.2", "-2"),
    CEIL("math.ceil", "The least integer that is not below a number.", "3.01", "4"),
    TRUNC("math.trunc", "A number without its fraction.", "-1.8", "-1"),
    SQRT("math.sqrt", "The square root, as a float.", "16", "4.0"),
    LOG10("math.log10", "The logarithm to base ten, as a float.", "1000", "3.0"),
    JSON_LOADS(
            "json.loads",
            "The value that a string holds as JSON. Numbers keep their digits.",
            "\"[1, 2.50]\"",
            "[1,2.50]"),
    JSON_DUMPS(
            "json.dumps",
            "The value as JSON text in ASCII, with a space after each comma and colon.",
            "{\"a\":[1,null]}",
            "\"{\\\"a\\\": [1, null]}\""),
    YAML_LOAD(
            "yaml.safe_load",
            "The value that a string holds as YAML 1.1. Empty text gives null.",
            "\"tls: on\"",
            "{\"tls\":true}"),
    YAML_DUMP(
            "yaml.dump",
            "The value as block YAML in ASCII, with its keys sorted.",
            "{\"pin\":\"0042\",\"hosts\":[\"a\"]}",
            "\"hosts:\\n- a\\npin: '0042'\\n\""),
    TO_BOOL(
            "to_bool",
            "A boolean from `true yes on y t 1` or `false no off n f 0` in any case, or from the number 1 or 0. Blank text gives null.",
            "\"No\"",
            "false");

    final String transformer;
    final String description;
    final String exampleInput;
    final String exampleOutput;

    PlainConverter(String transformer, String description, String exampleInput, String exampleOutput) {
        this.transformer = transformer;
        this.description = description;
        this.exampleInput = exampleInput;
        this.exampleOutput = exampleOutput;
    }

    @Override
    public JsonNode convert(JsonNode value) {
        if (value instanceof NullNode && this != BOOL && this != JSON_DUMPS && this != YAML_DUMP) {
            return value;
        }
        return switch (this) {
            case INT -> Casts.toInt(value);
            case FLOAT -> Casts.toFloat(value);
            case STR -> text(value);
            case BOOL -> Casts.toBool(value);
            case LEN -> Items.size(value);
            case ABS -> Arithmetic.abs(value);
            case ROUND -> Arithmetic.round(value);
            case LIST -> value.isArray() ? value : Items.of(value);
            case SORTED -> Comparison.sorted(Items.of(value));
            case MIN -> Comparison.min(Items.of(value));
            case MAX -> Comparison.max(Items.of(value));
            case SUM -> Arithmetic.sum(value);
            case FLOOR -> Arithmetic.floor(value);
            case CEIL -> Arithmetic.ceil(value);
            case TRUNC -> Arithmetic.trunc(value);
            case SQRT -> Arithmetic.sqrt(value);
            case LOG10 -> Arithmetic.log10(value);
            case JSON_LOADS -> loadJson(value);
            case JSON_DUMPS -> new TextNode(JsonDump.of(value));
            case YAML_LOAD -> YamlReader.parse(Mismatch.text(value, "a string with YAML"));
            case YAML_DUMP -> new TextNode(YamlDump.of(value));
            case TO_BOOL -> Casts.readBool(value);
        };
    }

    private static JsonNode loadJson(JsonNode value) {
        String text = Mismatch.text(value, "a string with JSON");
        try {
            return Json.parse(text);
        } catch (DataException e) {
            throw new DataException(
                    Diagnostic.of(Json.describe(value) + " is not JSON: "
                            + e.diagnostic().message()),
                    e);
        }
    }

    private static JsonNode text(JsonNode value) {
        if (value instanceof DateNode date) {
            return new TextNode(date.iso(" "));
        }
        return value.isTextual() ? value : new TextNode(Json.textForm(value));
    }
}
