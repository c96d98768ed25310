package dev.remold.playbook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.template.Template;
import dev.remold.load.Registry;
import dev.remold.load.RuleReader;
import dev.remold.load.RuleSource;
import dev.remold.load.RuleTree;
import dev.remold.run.Stage;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.RuleException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The {@code rules} step: a bucket, a collection, or one collection of a project. */
final class RuleFileStep {
    private RuleFileStep() {}

    /** @param registry gives the rules their host, from the folder that they are in */
    static List<Stage> stages(Entry step, Host host, Function<Path, Registry> registry) {
        Path file = step.parse("path", text -> host.file(Template.constant(text, host.parameters())));
        Registry beside = registry.apply(requireNonNull(file.getParent()));
        RuleTree.Block rules;
        try {
            rules = (RuleTree.Block) RuleReader.read(RuleSource.of(file, beside.maxRuleBytes()), null, beside);
        } catch (InputOutputException e) {
            throw new RuleException(e.diagnostic().under("path"));
        }
        return pick(rules, step).plan().stages().stream()
                .map(stage ->
                        new Stage(stage.step(), step.title() + ": " + stage.rule(), stage.place(), stage.inBucket()))
                .toList();
    }

    private static RuleTree.Block pick(RuleTree.Block rules, Entry step) {
        if (!rules.kind().equals("project") && !step.options().has("address")) {
            return rules;
        }
        List<String> addresses = new ArrayList<>();
        for (RuleTree collection : rules.items("collections")) {
            JsonNode address = collection.json().path("address");
            addresses.add(address.path("container").asText() + "."
                    + address.path("name").asText());
            if (addresses.contains(step.text("address"))) {
                return (RuleTree.Block) collection;
            }
        }
        throw new RuleException(Diagnostic.of("the address must pick one collection of a project")
                .withHelp(
                        addresses.isEmpty() ? "leave it out" : "set address to one of " + String.join(", ", addresses))
                .under("address"));
    }
}
