package dev.remold;

import dev.remold.run.Counts;
import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.run.Tally;
import dev.remold.spi.Output;
import java.util.ArrayList;
import java.util.List;

/** Turns the runner's counts for each stage into a summary with counts for each rule. */
final class Summaries {
    private Summaries() {}

    static Summary of(Plan plan, Tally tally, String input, String output, List<String> warnings) {
        return new Summary(
                input,
                output,
                tally.read(),
                tally.written(),
                tally.rejected(),
                ruleCounts(plan.stages(), tally),
                warnings,
                Marking.raisedIn(plan));
    }

    private static List<Summary.RuleCounts> ruleCounts(List<Stage> stages, Tally tally) {
        List<Summary.RuleCounts> rules = new ArrayList<>();
        int first = tally.from();
        for (int i = first; i < stages.size(); i++) {
            if (i + 1 == stages.size()
                    || !stages.get(i + 1).rule().equals(stages.get(i).rule())) {
                rules.add(new Summary.RuleCounts(
                        stages.get(i).rule() + Marking.note(stages.get(i)),
                        tally.of(first).in(),
                        tally.of(i).out(),
                        tally.total(first, i, Counts::filtered),
                        tally.total(first, i, Counts::rejected),
                        tally.events(first, i, Output.Event.UNMATCHED),
                        tally.events(first, i, Output.Event.PLACEHOLDER),
                        tally.events(first, i, Output.Event.SET_NULL),
                        tally.events(first, i, Output.Event.KEPT),
                        tally.of(i).errors(),
                        tally.of(i).pruned()));
                first = i + 1;
            }
        }
        return rules;
    }
}
