package dev.remold.cli;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The commands that a first argument can name. */
enum CommandName {
    CHECK,
    EXPLAIN,
    RUN,
    INSPECT,
    PROFILE,
    LOAD,
    DDL,
    LIST,
    STATUS,
    TEST,
    COMPLETION;

    static @Nullable CommandName of(String word) {
        for (CommandName each : values()) {
            if (each.word().equals(word)) {
                return each;
            }
        }
        return null;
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
