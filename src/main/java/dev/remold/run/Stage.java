package dev.remold.run;

import dev.remold.spi.Place;
import dev.remold.spi.Step;

/**
 * A step in its plan.
 *
 * @param rule names the rule that the step comes from, such as {@code pre rule 2 (jq)}
 * @param place where that rule is written
 * @param inBucket whether the step takes a lone object as one record
 */
public record Stage(Step step, String rule, Place place, boolean inBucket) {
    /** The rule and its place, for messages. */
    public String label() {
        return label(rule, place);
    }

    public static String label(String rule, Place place) {
        return place.line() == 0 ? rule : rule + " at " + new Place(place.source(), place.line(), 0, 0);
    }

    /** Whether it takes all records before it gives any, which may wait on disk. */
    boolean reorders() {
        return step instanceof Step.Sorting || step instanceof Step.Positional;
    }

    /** Whether records pass through one by one. */
    boolean streams() {
        return step instanceof Step.PerRecord || step instanceof Step.Ordered;
    }
}
