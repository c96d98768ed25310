package dev.remold.convert;

import dev.remold.spi.Example;
import java.util.List;

/** The converters for cleaning up dumps, each with its entry in the reference. All leave null as it is. */
@SuppressWarnings("ImmutableEnumChecker") // An example is a record of strings.
enum Cleaner {
    TO_DECIMAL(
            "The exact number that a string or number spells, with all its digits. Blank text gives null.",
            """
            "scale": {"type": "integer", "minimum": 0,
              "description": "The number of decimals. A value with more is an error unless rounding is set."},
            "rounding": {"type": "string", "enum": ["half_even", "half_up", "down"],
              "description": "half_even, half_up or down: how decimals beyond the scale go."}""",
            example("{\"scale\":2}", "\"19.9\"", "19.90")),
    TO_NUMBER(
            "The exact number in text with separators, a unit or accounting brackets. Blank text gives null.",
            """
            "decimal": {"type": "string", "enum": [".", ","],
              "description": "The decimal mark. The other one, spaces and apostrophes may then group the digits."},
            "units": {"type": "array", "items": {"type": "string", "minLength": 1},
              "description": "Texts that may stand before or after the number, and are dropped."}""",
            example("{\"decimal\":\",\",\"units\":[\"EUR\"]}", "\"1.234,50 EUR\"", "1234.50")),
    TRIM(
            "A string without white space and zero-width characters at its ends. Other values stay as they are.",
            """
            "chars": {"type": "string", "minLength": 1, "description": "The characters to remove instead."},
            "blank_to_null": {"type": "boolean", "description": "Whether a string with nothing left gives null."}""",
            example("", "\" Ada \"", "\"Ada\"")),
    REGEX_REPLACE(
            "A string with every match of a regular expression replaced.",
            """
            "pattern": {"type": "string", "minLength": 1, "description": "A regular expression in Python's dialect."},
            "replacement": {"type": "string", "description": "The new text, in which \\\\1 is the first group."}""",
            example("{\"pattern\":\"[^0-9]\",\"replacement\":\"\"}", "\"(030) 12-34\"", "\"0301234\""),
            "pattern",
            "replacement"),
    MAP_VALUES(
            "The value that a table lists under the text form of a string, number or boolean.",
            """
            "map": {"type": "object", "description": "The new value for each old one."},
            "ignore_case": {"type": "boolean", "description": "Whether letter case is ignored."},
            "others": {"type": "string", "enum": ["fail", "keep"],
              "description": "fail (the default) or keep: what becomes of a value that is not listed."}""",
            example("{\"map\":{\"Not yet rated\":null},\"others\":\"keep\"}", "\"Not yet rated\"", "null"),
            "map"),
    SHA256(
            "The SHA-256 of the text form, in hex: a stable id. It does not hide a value that can be guessed.",
            "",
            example("", "\"abc\"", "\"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\"")),
    HMAC_SHA256(
            "The HMAC-SHA256 of the text form under a secret key, in hex: a pseudonym that still joins.",
            """
            "key_env": {"type": "string", "minLength": 1,
              "description": "The environment variable that holds the key. It must be let in, as with --env."},
            "key": {"type": "string", "minLength": 1, "description": "In place of key_env: the key itself."}""",
            example(
                    "{\"key\":\"Jefe\"}",
                    "\"what do ya want for nothing?\"",
                    "\"5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843\"")),
    MASK(
            "The text form of a string, number or boolean with its characters hidden. A value that is too short for any to be hidden is hidden whole.",
            """
            "keep_first": {"type": "integer", "minimum": 0, "description": "How many characters show at the start."},
            "keep_last": {"type": "integer", "minimum": 0, "description": "How many characters show at the end."},
            "with": {"type": "string", "description": "What stands for each hidden character; * by default."}""",
            example("{\"keep_last\":4}", "\"4111111111111111\"", "\"************1111\""));

    final String description;
    final String properties;
    final Example example;
    final List<String> required;

    Cleaner(String description, String properties, Example example, String... required) {
        this.description = description;
        this.properties = properties;
        this.example = example;
        this.required = List.of(required);
    }

    private static Example example(String options, String input, String output) {
        return new Example(options.isEmpty() ? "{}" : "{\"options\":" + options + "}", input, output);
    }
}
