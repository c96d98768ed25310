package dev.remold.cli;

import dev.remold.CollectionAddress;
import dev.remold.CollectionTransformation;
import dev.remold.ProjectSummary;
import dev.remold.ProjectTransformation;
import dev.remold.RunOptions;
import dev.remold.Summary;
import dev.remold.spark.SparkOptions;
import dev.remold.spark.SparkRules;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The job for {@code spark-submit}. It is in the command line's package so as to have the very same flags. */
public final class SparkCommand implements Subcommand {
    /** Spark's own settings take their place, or they need all records in one process. */
    private static final List<String> LEFT_OUT = List.of("--threads", "--tmp-dir", "--limit", "--state");

    SparkCommand() {}

    public static void main(String[] args) {
        int code = Main.run(new SparkCommand(), args, Console.ofProcess());
        SparkSession.getDefaultSession().foreach(spark -> {
            spark.sparkContext().stop(code);
            return spark;
        });
        if (code != Main.SUCCESS) {
            System.exit(code); // Not on success, which YARN would take for an early end.
        }
    }

    @Override
    public CommandSpec spec() {
        CommandSpec spec = Flags.command("spark-submit remold-spark.jar", "Applies Remold's rules on Apache Spark.");
        Flags.required(spec, "INPUT", "A file, a glob, or a directory: of parts, or for a project.", "-i", "--input");
        Flags.required(spec, "OUTPUT", "The directory for the result, replaced on success only.", "-o", "--output");
        RuleFlags.addTo(spec);
        RunFlags.addTo(spec);
        LEFT_OUT.forEach(flag -> spec.remove(spec.findOption(flag)));
        return spec;
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        SparkOptions options = options(parsed, console);
        SparkSession spark = SparkSession.builder().getOrCreate();
        SparkRules rules = rules(parsed, spark);
        rules.transformation().warnings().forEach(console::warn);
        if (parsed.hasMatchedOption("--address")) {
            rules = rules.get(CollectionAddress.parse(text(parsed, "--address")));
        }
        String input = text(parsed, "--input");
        String output = text(parsed, "--output");
        SummaryPrinter printer = new SummaryPrinter(console.err(), parsed.hasMatchedOption("--quiet"));
        if (rules.transformation() instanceof ProjectTransformation) {
            ProjectSummary summary = rules.runProject(spark, input, output, options);
            printer.print(summary);
            return Main.completed(summary.rejected());
        }
        Summary summary = rules.run(spark, input, output, options);
        printer.print(summary);
        return Main.completed(summary.rejected());
    }

    /** Executors parse the same arguments, with the driver's directory and those of its variables that are let in. */
    private static SparkRules rules(ParseResult parsed, SparkSession spark) {
        if (!parsed.hasMatchedOption("--transformation")) {
            return SparkRules.of(() -> CollectionTransformation.builder().build());
        }
        String[] args = parsed.originalArgs().toArray(String[]::new);
        String directory = Path.of("").toAbsolutePath().toString();
        Map<String, String> variables = new HashMap<>();
        for (String name : parsed.matchedOptionValue("--env", new String[0])) {
            variables.put(name, System.getenv(name));
        }
        return SparkRules.load(
                spark,
                text(parsed, "--transformation"),
                () -> EnvironmentFlags.environment(parse(args), Path.of(directory), variables::get));
    }

    private static SparkOptions options(ParseResult parsed, Console console) {
        RunFlags.runOptions(parsed, console); // Finds wrong flags before Spark starts.
        String[] args = parsed.originalArgs().toArray(String[]::new);
        SparkOptions options = SparkOptions.defaults()
                .reading(() -> RunFlags.runOptions(parse(args), Console.ofProcess()))
                .maxRejects(parsed.matchedOptionValue("--max-rejects", Long.MAX_VALUE))
                .unmatched(parsed.matchedOptionValue("--unmatched", RunOptions.Unmatched.SKIP));
        options = parsed.hasMatchedOption("--rejects") ? options.rejects(text(parsed, "--rejects")) : options;
        return parsed.hasMatchedOption("--report") ? options.report(text(parsed, "--report")) : options;
    }

    private static ParseResult parse(String[] args) {
        return Flags.parser(new SparkCommand().spec()).parseArgs(args);
    }

    /** As it was written, since a Java path would spoil a URI. */
    private static String text(ParseResult parsed, String flag) {
        return parsed.matchedOption(flag).originalStringValues().get(0);
    }
}
