package dev.remold.cli;

import dev.remold.CollectionTransformation;
import dev.remold.Profile;
import dev.remold.ProjectTransformation;
import dev.remold.RunOptions;
import dev.remold.Source;
import dev.remold.Transformation;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** Describes a dump, and drafts the rules that it needs. */
final class ProfileCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        CommandSpec spec = Flags.command(
                "remold profile", "Reports each path of a dump: its presence, types, range, examples and conflicts.");
        Flags.required(spec, "INPUT", "A file, - for standard input, or a directory.", "-i", "--input");
        Flags.flag(spec, "Prints JSON in place of the table.", "--json");
        Flags.value(spec, Path.class, "FILE", "Also writes the profile as one HTML page.", "--html");
        Flags.value(spec, Path.class, "FILE", "Drafts a YAML rule file that settles the conflicts.", "--suggest");
        RuleFlags.addTo(spec);
        RunFlags.addTo(spec);
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        Path html = parsed.matchedOptionValue("--html", null);
        Path draft = parsed.matchedOptionValue("--suggest", null);
        if (draft != null && parsed.hasMatchedOption("--transformation")) {
            throw Flags.usageError(parsed, "--suggest drafts rules for the raw input, so it does not go with -t");
        }
        if (html != null
                && draft != null
                && html.toAbsolutePath()
                        .normalize()
                        .equals(draft.toAbsolutePath().normalize())) {
            throw Flags.usageError(parsed, "--html and --suggest name the same file");
        }
        Source input = RunFlags.source(parsed, console);
        input.checkNotReplacedBy(html, "--html");
        input.checkNotReplacedBy(draft, "--suggest");
        Profile profile;
        try (Progress progress = new Progress(parsed, false)) {
            profile = profile(
                    parsed, console, RunFlags.runOptions(parsed, console).progress(progress));
        }
        if (html != null) {
            profile.saveHtml(html);
        }
        if (draft != null) {
            profile.saveSuggestedRules(draft);
        }
        console.print(parsed.hasMatchedOption("--json") ? profile.toJson() : profile.toTable());
        for (Path skipped : profile.skipped()) {
            console.err().println("warning: " + skipped + " was not profiled");
        }
        if (profile.rejected() > 0) {
            console.err().println("warning: the profile leaves out the rejected records: " + profile.rejected());
        }
        return Main.completed(profile.rejected());
    }

    private static Profile profile(ParseResult parsed, Console console, RunOptions options) {
        String input = parsed.matchedOptionValue("--input", "-");
        if (!parsed.hasMatchedOption("--transformation") && !parsed.hasMatchedOption("--address")) {
            return input.equals("-")
                    ? Profile.of(RunFlags.source(parsed, console), options)
                    : Profile.of(Path.of(input), options);
        }
        Transformation rules = RuleFlags.rules(parsed, console);
        return rules instanceof ProjectTransformation project
                ? Profile.of(Path.of(input), project, options)
                : Profile.of(RunFlags.source(parsed, console), (CollectionTransformation) rules, options);
    }
}
