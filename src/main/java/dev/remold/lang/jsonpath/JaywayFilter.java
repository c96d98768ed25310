package dev.remold.lang.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one filter and respells it for Jayway, refusing the conditions that Jayway would answer wrongly. */
final class JaywayFilter {
    /** Longer signs come before those that they start with. */
    private static final List<String> SIGNS = List.of("===", "!==", "==", "!=", "<=", ">=", "=~", "<", ">");

    private static final List<String> LIST_WORDS = List.of("in", "nin", "subsetof", "anyof", "noneof");
    private static final List<String> OTHER_WORDS = List.of("contains", "size", "empty");
    private static final List<String> FUNCTIONS = List.of("length", "size", "first", "min", "sum", "avg", "stddev");

    private enum Type {
        PATH,
        INDEFINITE_PATH,
        STRING,
        NUMBER,
        BOOLEAN,
        NULL,
        ARRAY,
        OBJECT,
        REGEX
    }

    record Condition(String spelt, Shortcut shortcut) {}

    /** It has {@code keys} if it is a plain path from the tested value, and {@code constant} if a string or number. */
    private record Operand(
            Type type,
            String spelt,
            @Nullable List<String> keys,
            @Nullable JsonNode constant) {
        Operand(Type type, String spelt) {
            this(type, spelt, null, null);
        }

        boolean is(Type... types) {
            return List.of(types).contains(type);
        }
    }

    private final JaywayParser in;
    private final boolean descends;

    JaywayFilter(JaywayParser in, boolean descends) {
        this.in = in;
        this.descends = descends;
    }

    /** Reads what follows the question mark. */
    Condition read() {
        if (!in.takeWord("(")) {
            throw in.expected("\"(\"", "in this dialect a filter is written [?(condition)]");
        }
        Condition condition = group();
        // Below "..", Jayway would test each array too, and repeat or lose its elements when it passes.
        return new Condition(
                descends ? "?(!([] subsetof @) && " + condition.spelt + ")" : "?" + condition.spelt,
                condition.shortcut);
    }

    private Condition group() {
        in.enter();
        StringBuilder spelt = new StringBuilder("(");
        List<Shortcut> alternatives = new ArrayList<>();
        do {
            spelt.append(alternatives.isEmpty() ? "" : " || ");
            List<Shortcut> terms = new ArrayList<>();
            do {
                Condition term = term();
                spelt.append(terms.isEmpty() ? "" : " && ").append(term.spelt);
                terms.add(term.shortcut);
            } while (in.takeWord("&&"));
            alternatives.add(Shortcut.joined(terms, false));
        } while (in.takeWord("||"));
        if (!in.takeWord(")")) {
            throw in.expected("an operator or \")\"", "the operators are " + String.join(" ", operators()));
        }
        in.leave();
        return new Condition(spelt.append(')').toString(), Shortcut.joined(alternatives, true));
    }

    private Condition term() {
        boolean negated = false;
        while (in.takeWord("!")) {
            negated = !negated;
        }
        Condition term = in.takeWord("(") ? group() : test(negated);
        return negated ? new Condition("!(" + term.spelt + ")", term.shortcut.negated()) : term;
    }

    private Condition test(boolean negated) {
        int start = in.at;
        Operand left = operand();
        String operator = operator();
        if (operator.isEmpty()) {
            if (left.is(Type.INDEFINITE_PATH)) {
                throw in.mistake("Jayway takes such a path as true even without a match", start, "add: empty false");
            }
            if (!left.is(Type.PATH) || left.spelt().startsWith("$")) {
                throw in.mistake("only a path from \"@\" can stand alone as a test", start, "compare it with ==");
            }
            return new Condition(left.spelt(), Shortcut.NONE);
        }
        Operand right = operand();
        if (negated) {
            throw in.mistake("Jayway ignores a \"!\" before a comparison", start, "write !(@.a == 1)");
        }
        if (!suits(left, operator, right)) {
            throw in.mistake(
                    "in Jayway, \"" + operator + "\" has the same answer for all data with these operands",
                    start,
                    "put the path first; give in, nin, subsetof, anyof and noneof a list, =~ a /pattern/, size a"
                            + " number and empty a boolean; test a path with many matches with contains");
        }
        return new Condition(
                left.spelt() + " " + operator + " " + right.spelt(),
                left.keys == null || right.constant == null
                        ? Shortcut.NONE
                        : Shortcut.comparing(left.keys, operator, right.constant));
    }

    private static boolean suits(Operand left, String operator, Operand right) {
        if (left.is(Type.REGEX) || right.is(Type.REGEX) || operator.equals("=~")) {
            return operator.equals("=~") && left.is(Type.REGEX) != right.is(Type.REGEX);
        }
        return switch (operator) {
            case "empty" -> right.is(Type.BOOLEAN, Type.PATH);
            case "size" -> right.is(Type.NUMBER, Type.PATH);
            case "contains" -> !right.is(Type.ARRAY, Type.OBJECT);
            case "==", "!=", "===", "!==" ->
                !left.is(Type.ARRAY, Type.OBJECT)
                        && (!left.is(Type.INDEFINITE_PATH) || right.is(Type.ARRAY, Type.PATH, Type.INDEFINITE_PATH));
            case "<", "<=", ">", ">=" ->
                left.is(Type.PATH, Type.NUMBER, Type.STRING) && right.is(Type.PATH, Type.NUMBER, Type.STRING);
            default -> right.is(Type.ARRAY, Type.PATH, Type.INDEFINITE_PATH);
        };
    }

    /** The operator that is next, or empty. */
    private String operator() {
        for (String sign : SIGNS) {
            if (in.takeWord(sign)) {
                return sign;
            }
        }
        int start = in.at;
        String word = letters().toLowerCase(Locale.ROOT);
        if (!word.isEmpty() && !operators().contains(word)) {
            Diagnostic unknown =
                    in.mistake("unknown operator \"" + word + "\"", start, "").diagnostic();
            throw new RuleException(unknown.suggesting(word, operators()));
        }
        return word;
    }

    private static List<String> operators() {
        return Stream.of(SIGNS, LIST_WORDS, OTHER_WORDS).flatMap(List::stream).toList();
    }

    private String letters() {
        int start = in.at;
        while (Character.isLetter(in.peek())) {
            in.at++;
        }
        return in.text.substring(start, in.at);
    }

    private Operand operand() {
        in.skipSpace();
        return switch (in.peek()) {
            case '$', '@' -> path();
            case '/' -> regex();
            case '\'', '"' -> {
                String text = in.string();
                yield new Operand(Type.STRING, JaywayParser.singleQuoted(text), null, TextNode.valueOf(text));
            }
            default -> literal();
        };
    }

    private Operand path() {
        int start = in.at;
        char root = in.peek();
        JaywayPath path = in.innerPath();
        if (descends
                && root == '@'
                && (path.parts().isEmpty() || path.parts().get(0).kind() != JaywayPath.Kind.KEY)) {
            throw in.mistake(
                    "a filter straight after \"..\" tests only objects, so its paths must start with a key",
                    start,
                    "name the arrays to filter, as in $..prices[?(@ > 1)]");
        }
        JaywayPath.Call call = path.function();
        if (call == null) {
            return new Operand(
                    path.isDefinite() ? Type.PATH : Type.INDEFINITE_PATH,
                    path.spelt(root),
                    root == '@' ? path.keysFrom(0) : null,
                    null);
        }
        if (!FUNCTIONS.contains(call.name()) || !call.arguments().isEmpty() || !path.isDefinite()) {
            throw in.mistake(
                    "Jayway cannot be relied on for this call inside a filter",
                    start,
                    "a path to one value may end in " + String.join("(), ", FUNCTIONS) + "(); for more use type: jq");
        }
        return new Operand(Type.PATH, path.spelt(root) + "." + call.name() + "()");
    }

    private Operand regex() {
        int start = in.at;
        String pattern = in.quoted();
        String flags = letters();
        if (!flags.matches("[dixmsuU]*")) {
            throw in.mistake("the flags of a pattern are d, i, x, m, s, u and U", start, "");
        }
        try {
            Pattern.compile("(?" + flags + ")" + pattern.substring(1, pattern.length() - 1));
        } catch (PatternSyntaxException e) {
            throw in.mistake("this is not a valid pattern: " + e.getDescription(), start, "");
        }
        return new Operand(Type.REGEX, pattern + flags);
    }

    private Operand literal() {
        for (String word : List.of("true", "false", "null")) {
            if (in.takeWord(word)) {
                return new Operand(word.equals("null") ? Type.NULL : Type.BOOLEAN, word);
            }
        }
        if (in.takeWord("[")) {
            return new Operand(Type.ARRAY, "[" + members("]") + "]");
        }
        if (in.takeWord("{")) {
            return new Operand(Type.OBJECT, "{" + members("}") + "}");
        }
        JsonNode number = in.number();
        return new Operand(Type.NUMBER, Json.write(number).replace("+", ""), null, number);
    }

    private String members(String closer) {
        StringJoiner members = new StringJoiner(",");
        in.enter();
        if (!in.takeWord(closer)) {
            do {
                String key = "";
                if (closer.equals("}")) {
                    in.skipSpace();
                    key = JaywayParser.singleQuoted(in.string()) + ":";
                    in.expectWord(":");
                }
                members.add(key + member());
            } while (in.takeWord(","));
            in.expectWord(closer);
        }
        in.leave();
        return members.toString();
    }

    private String member() {
        in.skipSpace();
        int start = in.at;
        if (!in.atQuote()) {
            return literal().spelt();
        }
        String value = in.string();
        if (value.matches("(?s)\\s*([$@]([.\\[].*)?|\\[.*]|\\{.*}|'.*'|\".*\")\\s*|.*\\\\.*")) {
            throw in.mistake(
                    "inside a list, Jayway takes this string for a path, JSON or an escape",
                    start,
                    "compare with it directly, as in @.unit == '$' || @.unit == '€'");
        }
        return JaywayParser.singleQuoted(value);
    }
}
