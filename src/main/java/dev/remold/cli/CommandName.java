package dev.remold.cli;

import dev.remold.spi.Diagnostic;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The commands that a first argument can name. */
enum CommandName {
    PROFILE,
    LOAD,
    DDL,
    CHECK,
    EXPLAIN,
    TEST,
    LIST,
    RUN,
    INSPECT,
    STATUS,
    COMPLETION;

    static @Nullable CommandName of(String word) {
        for (CommandName each : values()) {
            if (each.word().equals(word)) {
                return each;
            }
        }
        return null;
    }

    static Diagnostic unknown(String word) {
        return Diagnostic.of("unknown command \"" + word + "\"")
                .withHelp("name an input with -i, or see `remold --help`")
                .suggesting(word, words());
    }

    static List<String> words() {
        return Arrays.stream(values()).map(CommandName::word).toList();
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Loads only this command's class. */
    Subcommand command() {
        return switch (this) {
            case CHECK -> RuleFileCommand.check();
            case EXPLAIN -> RuleFileCommand.explain();
            case RUN -> new RunCommand();
            case INSPECT -> new InspectCommand();
            case PROFILE -> new ProfileCommand();
            case LOAD -> LoadCommand.load();
            case DDL -> LoadCommand.ddl();
            case LIST -> new ListCommand();
            case STATUS -> new StatusCommand();
            case TEST -> new TestCommand();
            case COMPLETION -> new CompletionCommand();
        };
    }
}
