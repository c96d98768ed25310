package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.DateSpelling.Order;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.spi.Converter;
import dev.remold.spi.ConverterType;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Example;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Declares {@code to_datetime} and {@code to_unixtime}, which read the same values under the same options. */
record DateType(String name) implements ConverterType {
    static final String TO_DATETIME = "to_datetime";
    static final String TO_UNIXTIME = "to_unixtime";
    static final String PREFIX = "tikray.function.";

    @Override
    public List<String> aliases() {
        return List.of(PREFIX + name);
    }

    @Override
    public String description() {
        return name.equals(TO_DATETIME)
                ? "A date, written as ISO text, from text in a common spelling, from MongoDB's `{\"$date\": ...}`, or"
                        + " from a number if `unit` is set. Placeholders such as `n/a` give null."
                : "Seconds since 1970 as a float, from a number or from anything that `to_datetime` reads. A date"
                        + " without a zone is UTC.";
    }

    @Override
    public Optional<Example> example() {
        return Optional.of(
                name.equals(TO_DATETIME)
                        ? new Example(
                                "{\"options\":{\"order\":\"dmy\",\"zone\":\"Europe/Berlin\"}}",
                                "\"01/02/2020 8:05\"",
                                "\"2020-02-01T08:05:00+01:00\"")
                        : new Example("{}", "\"Tue, 09 Nov 2021 08:05:03 GMT\"", "1636445103.0"));
    }

    @Override
    public String optionsSchema() {
        return """
                {"type": "object", "additionalProperties": false, "properties": {
                  "order": {"type": "string", "enum": ["dmy", "mdy"],
                    "description": "Whether the day or the month comes first in a date of numbers with the year last."},
                  "zone": {"type": "string", "minLength": 1,
                    "description": "The zone of dates that name none: a region such as Europe/Berlin, or an offset."},
                  "unit": {"type": "string", "enum": ["s", "ms"],
                    "description": "What a number, or a string that spells one, counts since 1970."},
                  "format": {"type": "string", "minLength": 1,
                    "description": "A strptime pattern such as %d/%b/%Y, used in place of the built-in spellings."}}}
                """;
    }

    @Override
    public Converter create(JsonNode args, JsonNode options) {
        List<Diagnostic> mistakes = new ArrayList<>();
        if (!args.isEmpty()) {
            mistakes.add(PlainType.needlessArguments(name));
        }
        Order order = Order.BY_SEPARATOR;
        Zone zone = null;
        EpochUnit unit = null;
        TimeFormat format = null;
        JsonObject settings = JsonObject.of(options);
        for (int i = 0; i < settings.size(); i++) {
            String key = settings.name(i);
            String setting = Json.textForm(settings.value(i));
            try {
                switch (key) {
                    case "order" -> order = isFirstOf(setting, "dmy", "mdy") ? Order.DMY : Order.MDY;
                    case "unit" -> unit = isFirstOf(setting, "s", "ms") ? EpochUnit.SECONDS : EpochUnit.MILLISECONDS;
                    case "zone" -> zone = Zone.named(setting);
                    case "format" -> format = wholeDateFormat(setting);
                    default ->
                        throw new RuleException(Diagnostic.of("unknown option \"" + key + "\"")
                                .suggesting(key, List.of("order", "unit", "zone", "format")));
                }
            } catch (RuleException e) {
                mistakes.addAll(e.under("options", key).diagnostics());
            }
        }
        if (!mistakes.isEmpty()) {
            throw new RuleException(mistakes);
        }
        DateReader reader = new DateReader(order, zone, unit, format);
        return name.equals(TO_DATETIME) ? reader::toDate : reader::toSeconds;
    }

    private static boolean isFirstOf(String setting, String first, String second) {
        if (!setting.equals(first) && !setting.equals(second)) {
            throw new RuleException("expected " + first + " or " + second + ", found \"" + setting + "\"");
        }
        return setting.equals(first);
    }

    private static TimeFormat wholeDateFormat(String pattern) {
        TimeFormat format = TimeFormat.compile(pattern, TimeFormat.Dialect.PYTHON);
        boolean hasWeekday = format.uses("aAuw");
        boolean hasDayInYear =
                (format.uses("mbBh") && format.uses("de")) || format.uses("j") || (format.uses("UW") && hasWeekday);
        boolean hasIsoWeekDate = format.uses("Gg") && format.uses("V") && hasWeekday && !format.uses("mbBhjUW");
        if (!format.uses("s") && !(format.uses("Yy") && hasDayInYear) && !hasIsoWeekDate) {
            throw new RuleException(Diagnostic.of("the format must give the year, the month and the day")
                    .withExcerpt(pattern, 0, pattern.length())
                    .withHelp("use %Y or %y, %m or %b, and %d; add a missing part to the text in an earlier rule"));
        }
        if (format.uses("Il") && !format.uses("pP")) {
            throw new RuleException(Diagnostic.of("the format has a 12-hour clock but no AM or PM")
                    .withExcerpt(pattern, 0, pattern.length())
                    .withHelp("add %p, or use %H for the hour"));
        }
        return format;
    }
}
