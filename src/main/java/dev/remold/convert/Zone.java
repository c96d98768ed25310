package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;

/** A time zone that gives local dates their offset. It refuses the times that its clock changes leave in doubt. */
final class Zone {
    private final String name;
    private final ZoneRules rules;

    private Zone(String name) {
        this.name = name;
        this.rules = ZoneId.of(name).getRules();
    }

    /** The zone that a rule names. */
    static Zone named(String name) {
        try {
            return new Zone(name);
        } catch (DateTimeException e) {
            throw new RuleException(Diagnostic.of("unknown time zone \"" + name + "\"")
                    .withHelp("name a region such as Europe/Berlin, or give an offset such as \"+01:00\"")
                    .suggesting(name, ZoneId.getAvailableZoneIds()));
        }
    }

    /** The zone that a value names. */
    static Zone in(String name, JsonNode value) {
        try {
            return new Zone(name);
        } catch (DateTimeException e) {
            throw new DataException(Diagnostic.of(Json.describe(value) + " names an unknown time zone"), e);
        }
    }

    /** Adds the offset to a valid date that has none. */
    DateFields place(DateFields date, JsonNode shown) {
        List<ZoneOffset> offsets = rules.getValidOffsets(
                LocalDateTime.of(date.year(), date.month(), date.day(), date.hour(), date.minute(), date.second()));
        if (offsets.size() == 1) {
            return date.withOffset(offsets.get(0).getTotalSeconds());
        }
        String problem = offsets.isEmpty()
                ? " does not exist in " + name + ", where the clocks skipped that time"
                : " occurs twice in " + name + ", at " + offsets.get(0) + " and at " + offsets.get(1);
        throw new DataException(
                Json.describe(shown) + problem,
                "add the offset to such values in an earlier rule, give a fixed offset as the zone, or set on_error");
    }
}
