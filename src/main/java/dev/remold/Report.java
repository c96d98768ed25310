package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.remold.json.Json;
import java.util.List;

/** The summaries of a job as JSON. */
final class Report {
    private Report() {}

    static byte[] of(List<Summary> inputs) {
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        putTotals(report, inputs);
        ArrayNode list = report.putArray("inputs");
        for (Summary summary : inputs) {
            ObjectNode input = list.addObject().put("input", summary.input()).put("output", summary.output());
            putTotals(input, List.of(summary));
            ArrayNode rules = input.putArray("rules");
            for (Summary.RuleCounts rule : summary.rules()) {
                ObjectNode counts = rules.addObject()
                        .put("rule", rule.rule())
                        .put("in", rule.in())
                        .put("out", rule.out())
                        .put("matched", rule.in() - rule.unmatched())
                        .put("filtered", rule.filtered())
                        .put("rejected", rule.rejected())
                        .put("turned_to_null", rule.nulled())
                        .put("failed_and_set_to_null", rule.setNull())
                        .put("failed_and_kept", rule.kept());
                rule.pruned()
                        .forEach((field, count) ->
                                counts.withObjectProperty("pruned").put(field, count));
            }
            ArrayNode markers = input.putArray("markers");
            summary.markers().forEach(marker -> markers.add(StateDirectory.toJson(marker)));
            summary.warnings().forEach(input.putArray("warnings")::add);
        }
        return (Json.writePretty(report) + "\n").getBytes(UTF_8);
    }

    private static void putTotals(ObjectNode into, List<Summary> inputs) {
        into.put("read", inputs.stream().mapToLong(Summary::read).sum())
                .put("written", inputs.stream().mapToLong(Summary::written).sum())
                .put("filtered", inputs.stream().mapToLong(Summary::filtered).sum())
                .put("rejected", inputs.stream().mapToLong(Summary::rejected).sum());
    }
}
