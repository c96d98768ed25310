package dev.remold.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What {@code --help} prints: the command's own flags first, and then the shared ones by topic. */
final class HelpScreen {
    private record Topic(String heading, String flags) {
        boolean has(OptionSpec option) {
            return !option.required() && List.of(flags.split(" ", -1)).contains(option.longestName());
        }
    }

    private static final List<Topic> TOPICS = List.of(
            new Topic(
                    "Reading",
                    "--jsonl --from --separator --skip-lines --skip-last --header --element --from-table --query --limit"),
            new Topic("Writing", "--to --cells --columns --output-separator --pretty --allow-null"),
            new Topic("Projects", "--address --unmatched"),
            new Topic("Bad records and reports", "--rejects --max-rejects --report --state --quiet"),
            new Topic("What rules may use", "--arg --argjson --env -L --allow-read --plugins"),
            new Topic("Resources and limits", "--threads --tmp-dir --max-depth --max-record-mb --max-rules-mb"),
            new Topic("Other", "--debug --help --version"));

    private HelpScreen() {}

    static String of(CommandLine command, String footer) {
        CommandSpec spec = command.getCommandSpec();
        Help help = command.setSeparator(" ")
                .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF))
                .getHelp();
        List<OptionSpec> own = new ArrayList<>(spec.options());
        StringBuilder topics = new StringBuilder();
        for (Topic topic : TOPICS) {
            List<OptionSpec> flags = own.stream().filter(topic::has).toList();
            own.removeAll(flags);
            if (!flags.isEmpty()) {
                topics.append("\n" + topic.heading + ":\n" + help.optionListExcludingGroups(flags));
            }
        }
        String first = help.parameterList() + help.optionListExcludingGroups(own);
        return "Usage: " + synopsis(spec) + "\n" + help.description() + (first.isEmpty() ? "" : "\n" + first) + topics
                + footer;
    }

    private static String synopsis(CommandSpec spec) {
        StringBuilder text = new StringBuilder(spec.name());
        for (OptionSpec option : spec.options()) {
            if (option.required()) {
                text.append(" " + option.shortestName() + " " + option.paramLabel());
            }
        }
        text.append(" [OPTIONS]");
        spec.positionalParameters().forEach(each -> {
            String label = each.paramLabel() + (each.arity().max() > 1 ? "..." : "");
            text.append(each.arity().min() == 0 ? " [" + label + "]" : " " + label);
        });
        return text.toString();
    }

    /** The other commands, each with the first line of its description, and the exit codes. */
    static String overview() {
        StringBuilder text = new StringBuilder("\nCommands, each with its own --help:\n");
        for (CommandName name : CommandName.values()) {
            text.append("  %-12s%s\n"
                    .formatted(name.word(), name.command().spec().usageMessage().description()[0]));
        }
        return text + "\nExit codes: 0 success, 1 failure, 2 a wrong flag, 3 written with records rejected.\n";
    }
}
