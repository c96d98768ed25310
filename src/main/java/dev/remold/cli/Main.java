package dev.remold.cli;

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
    static final int REJECTED = 3;

    /** The main thread has too little to compile rules that are nested as deep as they may be. */
    private static final long STACK_BYTES = 16L << 20;

    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        int[] code = {FAILURE};
        Thread command = new Thread(null, () -> code[0] = run(args, Console.ofProcess()), "remold", STACK_BYTES);
        command.start();
        command.join();
        System.exit(code[0]);
    }

    static int run(String[] args, Console console) {
        CommandName named = args.length == 0 ? null : CommandName.of(args[0]);
        if (named == null && args.length > 0 && !args[0].startsWith("-")) {
            console.err().println("error: " + CommandName.unknown(args[0]));
            return USAGE;
        }
        return named == null
                ? run(new TransformCommand(), args, console)
                : run(named.command(), Arrays.copyOfRange(args, 1, args.length), console);
    }

    static int run(Subcommand command, String[] args, Console console) {
        CommandLine commandLine = Flags.parser(command.spec());
        boolean debug = false;
        try {
            ParseResult parsed = commandLine.parseArgs(args);
            debug = parsed.hasMatchedOption("--debug");
            if (parsed.isUsageHelpRequested()) {
                console.print(
                        HelpScreen.of(commandLine, command instanceof TransformCommand ? HelpScreen.overview() : ""));
            } else if (parsed.isVersionHelpRequested()) {
                console.print("remold "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
                        + "\n");
            } else {
                return command.run(parsed, console);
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
            console.report(e);
            if (debug) {
                e.printStackTrace(console.err());
            }
            return FAILURE;
        }
    }

    /** The exit code of a run that came to its end. */
    static int completed(long rejected) {
        return rejected > 0 ? REJECTED : SUCCESS;
    }
}
