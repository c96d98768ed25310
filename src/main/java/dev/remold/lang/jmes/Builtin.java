package dev.remold.lang.jmes;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The functions and their parameters. In a signature, {@code &} marks an expression and {@code ...} any more. */
enum Builtin {
    ABS("number"),
    AVG("numbers"),
    CEIL("number"),
    CONTAINS("subject, search"),
    ENDS_WITH("string, suffix"),
    FLOOR("number"),
    JOIN("separator, strings"),
    KEYS("object"),
    LENGTH("subject"),
    MAP("&expression, array"),
    MAX("array"),
    MAX_BY("array, &key"),
    MERGE("object..."),
    MIN("array"),
    MIN_BY("array, &key"),
    NOT_NULL("value..."),
    REVERSE("subject"),
    SORT("array"),
    SORT_BY("array, &key"),
    STARTS_WITH("string, prefix"),
    SUM("numbers"),
    TO_ARRAY("value"),
    TO_NUMBER("value"),
    TO_STRING("value"),
    TYPE("value"),
    VALUES("object");

    private final String parameters;

    Builtin(String parameters) {
        this.parameters = parameters;
    }

    /**
     * Finds a function and checks the form of a call, or throws a {@link RuleException}.
     *
     * @param references the positions of the arguments that start with {@code &}
     */
    static Builtin resolve(String name, int count, List<Integer> references) {
        List<String> known = new ArrayList<>();
        for (Builtin function : values()) {
            if (function.label().equals(name)) {
                function.check(count, references);
                return function;
            }
            known.add(function.label());
        }
        throw new RuleException(
                Diagnostic.of("unknown function \"" + name + "\"").suggesting(name, known));
    }

    private void check(int count, List<Integer> references) {
        int wanted = parameters.contains(",") ? 2 : 1;
        boolean more = parameters.endsWith("...");
        if (count < wanted || (count > wanted && !more)) {
            String amount = (more ? "at least " : "") + wanted + (wanted == 1 ? " argument" : " arguments");
            throw misuse("takes " + amount + ", found " + count);
        }
        if (!references.equals(reference() < 0 ? List.of() : List.of(reference()))) {
            throw misuse(
                    reference() < 0
                            ? "takes no argument that starts with \"&\""
                            : "needs \"&\" before argument " + (reference() + 1) + ", and only there");
        }
    }

    private RuleException misuse(String what) {
        return new RuleException(
                Diagnostic.of(label() + "() " + what).withHelp("write " + label() + "(" + parameters + ")"));
    }

    /** The position of the parameter that is an expression, or -1. */
    int reference() {
        return Integer.signum(parameters.indexOf('&'));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
