package dev.remold.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** One command: its flags, and what it does with them. */
interface Subcommand {
    /** The command's name, such as {@code remold check}, and its own flags. Built without reflection, to start fast. */
    CommandSpec spec();

    /** Runs the command and gives its exit code. */
    int run(ParseResult parsed, Console console);
}
