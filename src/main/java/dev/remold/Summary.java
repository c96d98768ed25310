package dev.remold;

import dev.remold.spi.Marker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a run did with one input. A document or result that is not an array counts as one record.
 *
 * @param rejected the records that were set aside
 * @param rules the enabled rules that saw records, in the order of application
 * @param markers those that transforms set in this run, and did not take back
 */
public record Summary(
        String input,
        String output,
        long read,
        long written,
        long rejected,
        List<RuleCounts> rules,
        List<String> inputWarnings,
        List<Marker> markers) {
    public Summary {
        rules = List.copyOf(rules);
        markers = List.copyOf(markers);
        inputWarnings = List.copyOf(inputWarnings);
    }

    /**
     * What one rule did.
     *
     * @param filtered records that the rule dropped one by one
     * @param unmatched records that lack the rule's field
     * @param nulled values that the converter read as null, such as blank text or a placeholder for a date
     * @param setNull values that failed and were replaced under {@code on_error: set_null}
     * @param kept values that failed and were left under {@code on_error: keep}
     * @param errors why a column table set values to null: up to ten distinct messages for each column
     * @param pruned how often the rule removed each field that it was not told to, such as one that a schema lacks
     */
    public record RuleCounts(
            String rule,
            long in,
            long out,
            long filtered,
            long rejected,
            long unmatched,
            long nulled,
            long setNull,
            long kept,
            Map<String, Set<String>> errors,
            Map<String, Long> pruned) {}

    /** The records that rules dropped one by one. */
    public long filtered() {
        return rules.stream().mapToLong(RuleCounts::filtered).sum();
    }

    /** The input's warnings, each rule that matched none of its records, which hints at a misspelt name, and the rules' errors. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>(inputWarnings);
        for (RuleCounts counts : rules) {
            if (counts.in() > 0 && counts.unmatched() == counts.in()) {
                warnings.add(counts.rule() + " matched no record of " + input);
            }
            counts.errors()
                    .values()
                    .forEach(messages -> messages.forEach(message -> warnings.add(counts.rule() + ": " + message)));
        }
        return warnings;
    }
}
