package dev.remold.lang.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.Diagnostic;
import java.time.Duration;

/** A failure inside the interpreter, before it is known whether the rule or a record is to blame. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int SHOWN = 500;
    private static final String CLOSED =
            "Python runs with its standard library only, and without files, processes or the network";
    static final String ENDLESS = "check the code for a loop without end";

    /** The name of Python's exception, or empty when the interpreter was stopped and is of no more use. */
    final String type;

    private final int line;
    private final int column;
    private final String help;

    private Fault(String type, String message, int line, int column, String help) {
        super(message, null, false, false);
        this.type = type;
        this.line = line;
        this.column = column;
        this.help = help;
    }

    /** Reads what the bridge's {@code fault} gives. */
    static Fault raised(JsonNode fault) {
        String type = fault.path("type").asText();
        String message = fault.path("message").asText();
        String shown = message.length() > SHOWN ? message.substring(0, SHOWN) + "..." : message;
        return new Fault(
                type,
                shown.isEmpty() ? type : type + ": " + shown,
                fault.path("line").asInt(),
                fault.path("column").asInt(),
                switch (type) {
                    case "PermissionError", "UnsupportedOperation", "ModuleNotFoundError" -> CLOSED;
                    default -> "";
                });
    }

    /** The interpreter ended for a reason that Python code cannot catch. */
    static Fault stopped(String why) {
        return why.contains("SecurityException") || why.contains("UnsupportedPosixFeatureException")
                ? new Fault("", "the code tried what is not allowed, such as a process or a socket", 0, 0, CLOSED)
                : new Fault("", "Python stopped: " + why, 0, 0, "");
    }

    static Fault timeout(Duration limit) {
        return new Fault(
                "", "Python was still running at its time limit of " + limit.toSeconds() + " s", 0, 0, ENDLESS);
    }

    boolean isTimeout() {
        return help.equals(ENDLESS);
    }

    boolean isStop() {
        return type.isEmpty();
    }

    /** The message, with the line of the source that it is about. */
    Diagnostic describe(String source) {
        String[] lines = source.split("\n", -1);
        if (line < 1 || line > lines.length) {
            return Diagnostic.of(String.valueOf(getMessage())).withHelp(help);
        }
        int start = 0;
        for (int i = 0; i < line - 1; i++) {
            start += lines[i].length() + 1;
        }
        String text = lines[line - 1].stripTrailing();
        int from = column > 0 ? column - 1 : text.length() - text.stripLeading().length();
        return Diagnostic.of(getMessage() + (lines.length > 1 ? ", in line " + line + " of the Python code" : ""))
                .withExcerpt(source, start + Math.min(from, text.length()), start + text.length())
                .withHelp(help);
    }
}
