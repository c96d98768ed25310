package dev.remold.lang.template;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonObject;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one template. */
final class TemplateParser {
    private static final int MAX_DEPTH = 100;
    private static final String NOT_IN_NAMES = "!\"#%&'()*+,./;<=>@[\\]^`{|}~";
    private static final List<String> ROOTS = List.of("row", "config", "params");
    private static final List<String> BLOCKS = List.of("if", "unless", "each", "with", "equal");
    private static final List<String> POSITIONS = List.of("@index", "@key", "@first", "@last");
    private static final Part NOTHING = constant("");

    private final String text;
    private final Map<String, String> parameters;
    private final boolean hasRow;

    /** When given, takes the names of the parameters, which then need not be declared. */
    private final @Nullable Set<String> mentioned;

    private int at;
    private int depth;

    /** How many blocks with a value of their own are open. */
    private int frames;

    private boolean usesRow;

    TemplateParser(String text, Map<String, String> parameters, boolean hasRow, @Nullable Set<String> mentioned) {
        this.text = text;
        this.parameters = parameters;
        this.hasRow = hasRow;
        this.mentioned = mentioned;
    }

    Part parse() {
        Part body = sequence();
        if (at < text.length()) {
            throw fault("no block is open here", at - 2, at + 1, "start one with {{#if ...}}, or remove this");
        }
        return body;
    }

    boolean usesRow() {
        return usesRow;
    }

    /** Reads up to the end of the text, or into the next {@code else} or closing tag. */
    private Part sequence() {
        List<Part> parts = new ArrayList<>();
        while (at < text.length()) {
            int open = text.indexOf("{{", at);
            String plain = text.substring(at, open < 0 ? text.length() : open);
            at = open < 0 ? text.length() : open + 2;
            boolean escaped = open >= 0 && plain.endsWith("\\") && !plain.endsWith("\\\\");
            if (open >= 0 && plain.endsWith("\\")) {
                plain = plain.substring(0, plain.length() - 1) + (escaped ? "{{" : "");
            }
            plain = !escaped && take("~") ? plain.stripTrailing() : plain;
            if (!plain.isEmpty()) {
                parts.add(constant(plain));
            }
            if (open >= 0 && !escaped) {
                skipSpace();
                if (text.startsWith("/", at) || isWord("else")) {
                    break;
                }
                parts.add(tag(open));
            }
        }
        return parts.size() == 1 ? parts.get(0) : new Part.Joined(List.copyOf(parts));
    }

    private Part tag(int open) {
        if (take("!")) {
            String end = take("--") ? "--}}" : "}}";
            int found = text.indexOf(end, at);
            at = found < 0 ? text.length() : found + end.length() - 2;
            close(open);
            return NOTHING;
        }
        if (take("#")) {
            return block(open, null);
        }
        boolean triple = take("{");
        take("&");
        Part value = call();
        if (triple) {
            expect("}", open);
        }
        close(open);
        return value;
    }

    /** {@code chainedTo} is the block whose closing tag serves this one too, as after {@code else if}. */
    private Part block(int open, @Nullable String chainedTo) {
        descend();
        skipSpace();
        int start = at;
        String name = name();
        if (!BLOCKS.contains(name)) {
            throw unknown("block", name, start, BLOCKS, "the blocks are #" + String.join(", #", BLOCKS));
        }
        Part subject = name.equals("equal") ? new Part.Equal(argument(), argument()) : argument();
        close(open);
        int own = name.equals("each") || name.equals("with") ? 1 : 0;
        frames += own;
        Part body = sequence();
        frames -= own;
        Part otherwise = rest(open, chainedTo == null ? name : chainedTo);
        depth--;
        return switch (name) {
            case "each" -> new Part.Each(subject, body, otherwise);
            case "with" -> new Part.With(subject, body, otherwise);
            case "unless" -> new Part.If(subject, otherwise, body);
            default -> new Part.If(subject, body, otherwise);
        };
    }

    /** Reads a block's {@code else} part, if it has one, and its closing tag. */
    private Part rest(int open, String block) {
        Part otherwise = NOTHING;
        if (take("else")) {
            skipSpace();
            if (isNameAhead()) {
                return block(open, block);
            }
            close(open);
            otherwise = sequence();
        }
        if (!take("/") || !name().equals(block)) {
            throw fault("this block is never closed", open, open + 3, "end it with {{/" + block + "}}");
        }
        close(open);
        return otherwise;
    }

    private Part call() {
        skipSpace();
        if (isWord("lookup") && take("lookup")) {
            return new Part.Lookup(argument(), argument());
        }
        if (isWord("split-select") && take("split-select")) {
            return new Part.Piece(argument(), argument(), argument());
        }
        return argument();
    }

    private Part argument() {
        skipSpace();
        int start = at;
        if (take("(")) {
            descend();
            Part inner = call();
            expect(")", start);
            depth--;
            return inner;
        }
        if (take("\"") || take("'")) {
            return quoted(start);
        }
        if (isWord("true") || isWord("false")) {
            return new Part.Constant(BooleanNode.valueOf(name().equals("true")));
        }
        if (take("@")) {
            String name = "@" + name();
            if (!POSITIONS.contains(name) || frames == 0) {
                throw unknown("name", name, start, List.of(), "#each has " + String.join(", ", POSITIONS));
            }
            return new Part.Position(name);
        }
        return at < text.length() && "-0123456789".indexOf(text.charAt(at)) >= 0 ? number() : path();
    }

    private Part quoted(int start) {
        String quote = text.substring(start, at);
        StringBuilder content = new StringBuilder();
        while (at < text.length() && !text.startsWith(quote, at)) {
            at += text.startsWith("\\" + quote, at) ? 1 : 0;
            content.append(text.charAt(at++));
        }
        expect(quote, start);
        return constant(content.toString());
    }

    private Part number() {
        int start = at;
        String token = name() + (take(".") ? "." + name() : "");
        try {
            return new Part.Constant(Json.parse(token));
        } catch (DataException e) {
            throw fault("this is not a number", start, at, "write a field as row." + token + ", and text in quotes");
        }
    }

    private Part path() {
        int start = at;
        int up = 0;
        while (take("../")) {
            up++;
        }
        boolean current = take("./") || (isWord("this") && take("this") && take("."));
        if (!current && (text.startsWith("this", start + 3 * up) ? at > start + 3 * up : take("."))) {
            return steps(current(up, start, "this"), null);
        }
        String first = segment();
        if (!ROOTS.contains(first) || (current && up < frames)) {
            return steps(new Part.Lookup(current(up, start, first), constant(first)), null);
        }
        if (!first.equals("row")) {
            return steps(parameter(), null);
        }
        if (!hasRow) {
            throw fault("there is no record to see here", start, at, "use a parameter, such as {{params.name}}");
        }
        usesRow = true;
        return steps(new Part.Field(List.of()), new ArrayList<>());
    }

    private Part current(int up, int start, String name) {
        if (up >= frames) {
            throw unknown("name", name, start, ROOTS, "write {{row." + name + "}} or {{params." + name + "}}");
        }
        return new Part.Current(up);
    }

    private Part parameter() {
        if (!take(".")) {
            JsonObject.Builder all = JsonObject.builder();
            parameters.forEach((name, value) -> all.add(name, TextNode.valueOf(value)));
            return new Part.Constant(all.build());
        }
        int start = at;
        String name = segment();
        if (mentioned != null) {
            mentioned.add(name);
        } else if (!parameters.containsKey(name)) {
            throw unknown(
                    "parameter",
                    name,
                    start,
                    List.copyOf(parameters.keySet()),
                    "a playbook declares it under params or config");
        }
        return constant(parameters.getOrDefault(name, ""));
    }

    /** Reads the rest of a path. {@code names} is given as long as it is only names below {@code row}. */
    private Part steps(Part from, @Nullable List<String> names) {
        int start = at;
        if (take("[")) {
            boolean fromEnd = take("-");
            int index = Part.index(name());
            if (index < 0 || !take("]")) {
                throw fault("expected an index such as [0]", start, at, "write an awkward key as row.[a b]");
            }
            return deeper(new Part.Item(from, fromEnd ? -index : index), null);
        }
        if (!take(".") && !take("/")) {
            return from;
        }
        String name = segment();
        if (names == null || Part.index(name) >= 0) {
            return deeper(new Part.Lookup(from, constant(name)), null);
        }
        names.add(name);
        return deeper(new Part.Field(names), names);
    }

    private Part deeper(Part from, @Nullable List<String> names) {
        descend();
        Part whole = steps(from, names);
        depth--;
        return whole;
    }

    private String segment() {
        int start = at;
        if (take("[")) {
            int end = text.indexOf(']', at);
            at = end < 0 ? text.length() : end;
            expect("]", start);
            return text.substring(start + 1, end);
        }
        if (!isNameAhead()) {
            throw fault("expected a name", at, at + 1, "write {{row.name}}, or {{row.[a b]}} for an awkward key");
        }
        return name();
    }

    private String name() {
        int start = at;
        while (isNameAhead()) {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean isNameAhead() {
        return at < text.length()
                && !Character.isWhitespace(text.charAt(at))
                && NOT_IN_NAMES.indexOf(text.charAt(at)) < 0;
    }

    private boolean isWord(String word) {
        int start = at;
        boolean found = name().equals(word);
        at = start;
        return found;
    }

    private void close(int open) {
        skipSpace();
        boolean trims = take("~");
        expect("}}", open);
        if (trims) {
            skipSpace();
        }
    }

    private void expect(String end, int start) {
        skipSpace();
        if (!take(end)) {
            throw at == text.length()
                    ? fault("this is never closed", start, at, "add " + end)
                    : fault("expected " + end, at, at + 1, "write a key with spaces or signs as row.[a b]");
        }
    }

    private boolean take(String wanted) {
        boolean found = text.startsWith(wanted, at);
        at += found ? wanted.length() : 0;
        return found;
    }

    private void skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private void descend() {
        if (++depth > MAX_DEPTH) {
            throw fault("this is nested more than " + MAX_DEPTH + " deep", at, at + 1, "use several steps");
        }
    }

    private static Part constant(String text) {
        return new Part.Constant(TextNode.valueOf(text));
    }

    private RuleException unknown(String what, String name, int start, List<String> known, String help) {
        return new RuleException(fault("unknown " + what + " \"" + name + "\"", start, at, help)
                .diagnostic()
                .suggesting(name, known));
    }

    private RuleException fault(String message, int start, int end, String help) {
        return new RuleException(Diagnostic.of("bad template: " + message)
                .withExcerpt(text, start, end)
                .withHelp(help));
    }
}
