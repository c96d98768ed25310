package dev.remold.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Derives a completion script from the commands and their flags. picocli's own would offer no file names for a flag
 * that is not of a file's type, such as {@code --input}.
 */
final class CompletionCommand implements Subcommand {
    private static final String SCRIPT = """
            # Completion of remold for bash and zsh, as `remold completion` prints it.
            # Where it offers nothing, the shell offers files.

            _remold() {
              local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} flags='' offers=''
              case ${COMP_WORDS[1]} in
            %s  esac
              if [[ $word == -* ]]; then
                offers=$flags
              elif [[ $COMP_CWORD == 1 ]]; then
                offers='%s'
              fi
              COMPREPLY=($(compgen -W "$offers" -- "$word"))
            }

            if [ -n "${ZSH_VERSION:-}" ]; then
              (( ${+functions[compdef]} )) || { autoload -Uz compinit && compinit; }
              autoload -Uz bashcompinit && bashcompinit
            fi
            complete -o default -F _remold remold
            """;

    @Override
    public CommandSpec spec() {
        return Flags.command("remold completion", "Prints the completion script for bash and zsh.");
    }

    @Override
    public int run(ParseResult parsed, Console console) {
        StringBuilder branches = new StringBuilder();

        for (CommandName name : CommandName.values()) {

            branches.append(branch(name.word(), name.command()));
        }
        branches.append(branch("*", new TransformCommand()));
        console.print(SCRIPT.formatted(branches, String.join(" ", CommandName.words())));
        return Main.SUCCESS;
    }

    /** Sets a command's flags, and the choices of the flag before the cursor. */
    private static String branch(String pattern, Subcommand command) {
        List<String> flags = new ArrayList<>();
        StringBuilder choices = new StringBuilder();
        for (OptionSpec option : Flags.parser(command.spec()).getCommandSpec().options()) {
            flags.addAll(List.of(option.names()));
            if (option.completionCandidates() != null) {
                choices.append("      case $previous in %s) offers='%s' ;; esac\n"
                        .formatted(
                                String.join(" | ", option.names()),
                                String.join(" ", option.completionCandidates()).toLowerCase(Locale.ROOT)));
            }
        }
        return "    %s)\n      flags='%s'\n%s      ;;\n".formatted(pattern, String.join(" ", flags), choices);
    }
}
