package dev.remold.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.JsonObject;
import dev.remold.json.Pointer;
import dev.remold.spi.Converter;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import dev.remold.step.Conversion;
import dev.remold.step.DefaultStep;
import dev.remold.step.EachStep;
import dev.remold.step.Selection;
import dev.remold.step.ValueStep;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where in a record a rule works: at its {@code pointer}, at {@code each} match, or else on the whole record. */
final class Target {
    private final Pointer pointer;
    private final @Nullable Selection each;
    private final Conversion.Fallback fallback;

    Target(Setting setting, JsonObject rule) {
        pointer = parse(setting, rule, "pointer", Pointer::parse);
        each = rule.has("each") ? parse(setting, rule, "each", Selection::parse) : null;
        if (rule.has("each") && rule.has("pointer")) {
            setting.report(Forms.mixture("each", "pointer"));
        }
        fallback =
                Conversion.Fallback.valueOf(rule.path("on_error").asText("fail").toUpperCase(Locale.ROOT));
    }

    /** Reads a pointer or pattern. A bad one is reported, so that the rest of the rule is checked too. */
    static <T> T parse(Setting setting, JsonObject rule, String key, Function<String, T> parser) {
        try {
            return parser.apply(rule.path(key).asText());
        } catch (RuleException e) {
            setting.report(e.diagnostic().under(key));
            return parser.apply("");
        }
    }

    boolean isRecord() {
        return each == null && pointer.toString().isEmpty();
    }

    Step converting(Converter converter) {
        Conversion conversion = new Conversion(converter, fallback);
        return each == null ? new ValueStep(pointer, conversion) : new EachStep(each, conversion);
    }

    Step defaulting(JsonNode value, boolean keepsNull) {
        return new DefaultStep(each == null ? Selection.of(pointer) : each, value, keepsNull);
    }

    @Override
    public String toString() {
        return isRecord() ? "the record" : each == null ? pointer.toString() : "each " + each;
    }
}
