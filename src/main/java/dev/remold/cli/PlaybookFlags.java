package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.Environment;
import dev.remold.Playbook;
import dev.remold.PlaybookOptions;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The flags that give a playbook its parameters and its output directory, and the argument that names it. */
final class PlaybookFlags {
    private PlaybookFlags() {}

    /** The later names of each flag are those of Sifter's earlier versions. */
    static void addTo(CommandSpec spec) {
        Flags.value(
                spec,
                String[].class,
                "NAME=VALUE",
                "Sets a parameter of a playbook, or several: a=1,b=2.",
                "-p",
                "--param",
                "-c",
                "--config",
                "-i",
                "--inputs");
        Flags.value(
                spec,
                Path.class,
                "FILE",
                "Sets parameters from a flat YAML map; -p wins.",
                "-f",
                "--params-file",
                "--configFile",
                "--inputfile");
        Flags.value(spec, Path.class, "DIR", "Replaces the playbook's outdir.", "--outdir");
    }

    static void addExec(CommandSpec spec) {
        Flags.flag(spec, "Lets a playbook start the programs that it names.", "--allow-exec");
    }

    static void addFiles(CommandSpec spec, boolean several) {
        Flags.arguments(spec, "PLAYBOOK", several ? "1..*" : "1", "A playbook, or - for standard input.");
    }

    static Playbook load(String file, Environment environment, Console console) {
        if (!file.equals("-")) {
            return Playbook.load(Path.of(file), environment);
        }
        try {
            StringWriter yaml = new StringWriter();
            new InputStreamReader(console.in(), UTF_8.newDecoder()).transferTo(yaml);
            return Playbook.fromYaml(yaml.toString(), environment);
        } catch (IOException e) {
            throw new InputOutputException(Diagnostic.of("cannot read standard input: " + e.getMessage()), e);
        }
    }

    /** The options for one of the playbooks that were named. A parameter that only the others have is left out. */
    static PlaybookOptions options(ParseResult parsed, Playbook playbook, List<Playbook> all) {
        PlaybookOptions options = granted(parsed);
        for (Map.Entry<String, String> value : values(parsed).entrySet()) {
            if (playbook.parameters().contains(value.getKey())
                    || all.stream().noneMatch(other -> other.parameters().contains(value.getKey()))) {
                options = options.parameter(value.getKey(), value.getValue());
            }
        }
        if (parsed.hasMatchedOption("--outdir")) {
            options = options.outdir(parsed.matchedOptionValue("--outdir", Path.of("")));
        }
        return options;
    }

    static PlaybookOptions granted(ParseResult parsed) {
        PlaybookOptions options = PlaybookOptions.defaults();
        return parsed.hasMatchedOption("--allow-exec") ? options.allowExec() : options;
    }

    private static Map<String, String> values(ParseResult parsed) {
        Map<String, String> values = new LinkedHashMap<>();
        if (parsed.hasMatchedOption("-f")) {
            values.putAll(PlaybookOptions.readParameters(parsed.matchedOptionValue("-f", Path.of(""))));
        }
        for (String settings : parsed.matchedOptionValue("-p", new String[0])) {
            // Only a comma before another name starts a setting, so that a value may hold commas.
            for (String setting : settings.split(",(?=[\\w.-]+=)", -1)) {
                int equals = setting.indexOf('=');
                if (equals < 1) {
                    throw Flags.usageError(parsed, "-p needs NAME=VALUE, not \"" + setting + "\"");
                }
                values.put(setting.substring(0, equals), setting.substring(equals + 1));
            }
        }
        return values;
    }
}
