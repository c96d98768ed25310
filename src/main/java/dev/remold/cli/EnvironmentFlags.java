package dev.remold.cli;

import dev.remold.Environment;
import dev.remold.spi.DataException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The flags that say what rules may see. */
final class EnvironmentFlags {
    private EnvironmentFlags() {}

    static void addTo(CommandSpec spec) {
        pair(spec, "--arg", "NAME TEXT", "Sets $NAME in jq rules to a string.");
        pair(spec, "--argjson", "NAME JSON", "Sets $NAME in jq rules to a JSON value.");
        Flags.value(spec, String[].class, "NAME", "Lets jq rules read this environment variable.", "--env");
        Flags.value(spec, String[].class, "DIR", "Lets jq rules import modules from this folder.", "-L");
        Flags.value(
                spec,
                String[].class,
                "DIR",
                "Lets rules read tables, schemas and scripts in this folder.",
                "--allow-read");
        Flags.value(spec, int.class, "N", "The size of the largest rule file, in MB. Default: 16.", "--max-rules-mb");
        addPlugins(spec);
    }

    static void addPlugins(CommandSpec spec) {
        Flags.value(spec, String[].class, "DIR", "Loads the plug-ins among the jars of this folder.", "--plugins");
    }

    private static void pair(CommandSpec spec, String name, String label, String description) {
        spec.addOption(OptionSpec.builder(name)
                .description(description)
                .paramLabel(label)
                .arity("2")
                .hideParamSyntax(true)
                .type(String[].class)
                .build());
    }

    /** What the flags let the rules see. */
    static Environment environment(ParseResult parsed) {
        return environment(parsed, Path.of(""), System::getenv);
    }

    /** The same, for flags that were given in this directory and with these environment variables. */
    static Environment environment(ParseResult parsed, Path directory, Function<String, @Nullable String> variables) {
        Environment environment = Environment.standard();
        if (parsed.hasMatchedOption("--max-rules-mb")) {
            try {
                environment = environment.withMaxRuleMegabytes(parsed.matchedOptionValue("--max-rules-mb", 0));
            } catch (IllegalArgumentException e) {
                throw Flags.usageError(parsed, "--max-rules-mb: " + e.getMessage());
            }
        }
        String[] texts = parsed.matchedOptionValue("--arg", new String[0]);
        for (int i = 0; i < texts.length; i += 2) {
            environment = environment.withVariable(texts[i], texts[i + 1]);
        }
        String[] values = parsed.matchedOptionValue("--argjson", new String[0]);
        for (int i = 0; i < values.length; i += 2) {
            try {
                environment = environment.withJsonVariable(values[i], values[i + 1]);
            } catch (DataException e) {
                throw Flags.usageError(parsed, "--argjson " + values[i] + ": " + e.getMessage());
            }
        }
        for (String name : parsed.matchedOptionValue("--env", new String[0])) {
            environment = environment.withEnvironmentVariable(name, variables.apply(name));
        }
        for (String folder : parsed.matchedOptionValue("--allow-read", new String[0])) {
            environment = environment.withDataFolder(directory.resolve(folder));
        }
        for (String folder : parsed.matchedOptionValue("-L", new String[0])) {
            environment = environment.withModuleFolder(directory.resolve(folder));
        }
        for (String folder : parsed.matchedOptionValue("--plugins", new String[0])) {
            environment = environment.withPlugins(directory.resolve(folder));
        }
        return environment;
    }
}
