package dev.remold.cli;

import dev.remold.Environment;
import dev.remold.Transformation;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RemoldException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses the arguments, runs a command, and turns its failure into a message and an exit code. */
public final class Main {
    static final int SUCCESS = 0;
    static final int FAILURE = 1;
    static final int USAGE = 2;

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(args, Console.ofProcess()));
    }

    static int run(String[] args, Console console) {
        CommandLine commandLine = Flags.commandLine(args);
        boolean debug = false;
        try {
            ParseResult parsed = commandLine.parseArgs(
                    commandLine.getCommandName().equals(Flags.TRANSFORM)
                            ? args
                            : Arrays.copyOfRange(args, 1, args.length));
            debug = parsed.hasMatchedOption("--debug");
            if (parsed.isUsageHelpRequested()) {
                console.print(commandLine.getUsageMessage(CommandLine.Help.Ansi.OFF));
            } else if (parsed.isVersionHelpRequested()) {
                console.print("remold "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
                        + "\n");
            } else {
                return execute(commandLine.getCommandName(), parsed, console);
            }
            return SUCCESS;
        } catch (ParameterException e) {
            console.err().println("error: " + e.getMessage());
            CommandLine.UnmatchedArgumentException.printSuggestions(e, console.err());
            console.err().println("See `" + commandLine.getCommandName() + " --help`.");
            return USAGE;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            if (console.readerHasLeft()) {
                return SUCCESS;
            }
            report(e, console.err());
            if (debug) {
                e.printStackTrace(console.err());
            }
            return FAILURE;
        }
    }

    private static int execute(String command, ParseResult parsed, Console console) {
        Environment environment = Flags.environment(parsed);
        if (command.equals(Flags.TRANSFORM)) {
            new TransformCommand(parsed, console).run(environment);
            return SUCCESS;
        }
        int status = SUCCESS;
        for (String file : parsed.matchedPositional(0).stringValues()) {
            try {
                Transformation rules = Transformation.load(Path.of(file), environment);
                console.print(command.equals(Flags.CHECK) ? file + ": no mistakes\n" : rules.explain());
            } catch (RemoldException e) {
                report(e, console.err());
                status = FAILURE;
            }
        }
        return status;
    }

    private static void report(Throwable failure, PrintWriter err) {
        if (failure instanceof RemoldException known) {
            for (Diagnostic diagnostic : known.diagnostics()) {
                err.println("error: " + diagnostic);
            }
        } else {
            err.println("error: " + failure + "\n  help:    run again with --debug to see where it happened");
        }
    }
}
