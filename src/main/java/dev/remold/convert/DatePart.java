package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.remold.convert.DateNode.Kind;
import dev.remold.spi.Converter;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Takes one part of a date, as an integer. */
enum DatePart implements Converter {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    MICROSECOND;

    static DatePart of(Arguments args, int position) {
        String name = args.text(position);
        List<String> known = new ArrayList<>();
        for (DatePart part : values()) {
            if (part.label().equals(name)) {
                return part;
            }
            known.add(part.label());
        }
        throw new RuleException(Diagnostic.of("unknown part of a date \"" + name + "\"")
                .withHelp("the parts are " + String.join(", ", known)
                        + "; for the key of an object, use operator.itemgetter")
                .suggesting(name, known)
                .under("args", position));
    }

    private String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public JsonNode convert(JsonNode value) {
        DateFields date = DateNode.from(value, compareTo(HOUR) < 0 ? Kind.TIME : Kind.DATE).fields;
        return IntNode.valueOf(
                switch (this) {
                    case YEAR -> date.year();
                    case MONTH -> date.month();
                    case DAY -> date.day();
                    case HOUR -> date.hour();
                    case MINUTE -> date.minute();
                    case SECOND -> date.second();
                    case MICROSECOND -> date.micro();
                });
    }
}
