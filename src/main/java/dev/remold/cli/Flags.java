package dev.remold.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;

/** Short ways to declare a command and its flags. */
final class Flags {
    static {
        // picocli would load converters for these types by reflection.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
    }

    private Flags() {}

    static CommandSpec command(String name, String... description) {
        CommandSpec spec = CommandSpec.create().name(name);
        spec.usageMessage().description(description);
        return spec;
    }

    /** The parser for a command, with the flags that all have. */
    static CommandLine parser(CommandSpec spec) {
        flag(spec, "Shows the stack trace of a failure.", "--debug");
        spec.addOption(OptionSpec.builder("-h", "--help")
                .description("Shows this help.")
                .usageHelp(true)
                .build());
        spec.addOption(OptionSpec.builder("--version")
                .description("Shows the version.")
                .versionHelp(true)
                .build());
        spec.usageMessage().sortOptions(false).width(100);
        return new CommandLine(spec).setExpandAtFiles(false).setInterpolateVariables(false);
    }

    static void flag(CommandSpec spec, String description, String... names) {
        spec.addOption(OptionSpec.builder(names).description(description).build());
    }

    static void value(CommandSpec spec, Class<?> type, String label, String description, String... names) {
        OptionSpec.Builder option = option(label, description, names).type(type);
        spec.addOption((type.isEnum() ? option.converters(new Choice(type)) : option).build());
    }

    /** Reads a constant in any case, and names the choices as users write them. */
    private record Choice(Class<?> type) implements ITypeConverter<Object> {
        @Override
        public Object convert(String text) {
            List<String> words = new ArrayList<>();
            for (Object constant : type.getEnumConstants()) {
                String word =
                        ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-');
                if (word.equalsIgnoreCase(text.replace('_', '-'))) {
                    return constant;
                }
                words.add(word);
            }
            throw new TypeConversionException(
                    "expected one of " + String.join(", ", words) + ", found \"" + text + "\"");
        }
    }

    static void required(CommandSpec spec, String label, String description, String... names) {
        spec.addOption(option(label, description, names)
                .type(String.class)
                .required(true)
                .build());
    }

    /** The words after the flags. {@code arity} is picocli's, such as {@code 1..*}. */
    static void arguments(CommandSpec spec, String label, String arity, String description) {
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel(label)
                .description(description)
                .index(arity.equals("1") ? "0" : "0..*")
                .arity(arity)
                .required(arity.startsWith("1"))
                .type(String[].class)
                .build());
    }

    static String[] arguments(ParseResult parsed) {
        return parsed.matchedPositionalValue(0, new String[0]);
    }

    private static OptionSpec.Builder option(String label, String description, String... names) {
        return OptionSpec.builder(names).description(description).paramLabel(label);
    }

    static ParameterException usageError(ParseResult parsed, String message) {
        return new ParameterException(parsed.commandSpec().commandLine(), message);
    }
}
