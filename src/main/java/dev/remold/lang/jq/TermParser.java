package dev.remold.lang.jq;

import dev.remold.lang.jq.Lexer.Token;
import dev.remold.lang.jq.Source.Span;
import dev.remold.lang.jq.Syntax.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The grammar of what stands between operators, and of patterns. */
final class TermParser {
    private static final Set<String> KEYWORDS = Set.of(
            "as", "def", "then", "elif", "else", "end", "and", "or", "catch", "label", "import", "include", "module");

    private final Tokens in;
    private final Parser parser;

    TermParser(Tokens in, Parser parser) {
        this.in = in;
        this.parser = parser;
    }

    Syntax term() {
        Span start = in.peek().span();
        if (in.take("-")) {
            Syntax operand = term();
            return Syntax.of(Kind.NEGATE, "", in.since(start), operand);
        }
        if (in.take("try")) {
            List<Syntax> parts = new ArrayList<>(List.of(term()));
            if (in.take("catch")) {
                parts.add(term());
            }
            return new Syntax(Kind.TRY, "", parts, in.since(start));
        }
        boolean isPath = in.peek().kind() == Lexer.Kind.FIELD || in.peek().is(".");
        Syntax term = isPath ? Syntax.identity(start) : primary();
        for (Syntax longer; (longer = suffix(term, start)) != null; ) {
            term = longer;
        }
        return term;
    }

    private @Nullable Syntax suffix(Syntax target, Span start) {
        Token token = in.peek();
        if (token.kind() == Lexer.Kind.FIELD) {
            return index(target, name(in.take()), start);
        }
        if (in.take(".")) {
            if (startsString()) {
                return index(target, string(), start);
            }
            if (!in.peek().is("[") && token.span().start() != start.start()) {
                throw in.expected("a key after the dot");
            }
            return target;
        }
        if (in.take("[")) {
            return bracket(target, start);
        }
        return takeQuestionMark() ? Syntax.of(Kind.TRY, "", in.since(start), target) : null;
    }

    private Syntax bracket(Syntax target, Span start) {
        if (in.take("]")) {
            return Syntax.of(Kind.ITERATE, takeQuestionMark() ? "?" : "", in.since(start), target);
        }
        Span span = in.peek().span();
        Syntax absent = Syntax.of(Kind.CALL, "null", span);
        boolean fromStart = in.peek().is(":");
        Syntax key = fromStart ? absent : parser.pipe();
        if (in.take(":")) {
            Syntax end = in.peek().is("]") && !fromStart ? absent : parser.pipe();
            key = Syntax.of(
                    Kind.OBJECT,
                    "",
                    span,
                    Syntax.of(Kind.STRING, "start", span),
                    key,
                    Syntax.of(Kind.STRING, "end", span),
                    end);
        }
        in.expect("]");
        return index(target, key, start);
    }

    private Syntax index(Syntax target, Syntax key, Span start) {
        return Syntax.of(Kind.INDEX, takeQuestionMark() ? "?" : "", in.since(start), target, key);
    }

    /** Outside a pattern, {@code ?//} can only be a question mark and the alternative operator. */
    private boolean takeQuestionMark() {
        if (in.peek().is("?//")) {
            in.takeCharacter();
            return true;
        }
        return in.take("?");
    }

    private Syntax primary() {
        Token token = in.peek();
        Span start = token.span();
        if (token.is("\"")) {
            return string();
        }
        if (in.take("(")) {
            Syntax inner = closed(")");
            return new Syntax(inner.kind(), inner.text(), inner.parts(), in.since(start));
        }
        if (in.take("[")) {
            List<Syntax> content = in.take("]") ? List.of() : List.of(closed("]"));
            return new Syntax(Kind.ARRAY, "", content, in.since(start));
        }
        if (in.take("{")) {
            return object(start);
        }
        if (in.take("..")) {
            return Syntax.of(Kind.CALL, "..", start);
        }
        if (token.kind() == Lexer.Kind.SYMBOL
                || token.kind() == Lexer.Kind.END
                || (token.kind() == Lexer.Kind.WORD && KEYWORDS.contains(token.text()))) {
            throw in.expected("an expression");
        }
        in.take();
        return switch (token.kind()) {
            case NUMBER -> Syntax.of(Kind.NUMBER, token.text(), start);
            case VARIABLE -> variable(token);
            case FORMAT ->
                in.peek().is("\"") ? template(token.text(), start) : Syntax.of(Kind.FORMAT, token.text(), start);
            default -> afterWord(token.text(), start);
        };
    }

    private Syntax closed(String closing) {
        Syntax content = parser.pipe();
        in.expect(closing);
        return content;
    }

    private Syntax afterWord(String word, Span start) {
        return switch (word) {
            case "if" -> conditional(start);
            case "reduce" -> loop(Kind.REDUCE, start);
            case "foreach" -> loop(Kind.FOREACH, start);
            case "break" ->
                Syntax.of(Kind.BREAK, in.expect(Lexer.Kind.VARIABLE, "a label").text(), in.since(start));
            default -> new Syntax(Kind.CALL, word, arguments(), in.since(start));
        };
    }

    private List<Syntax> arguments() {
        List<Syntax> arguments = new ArrayList<>();
        if (in.take("(")) {
            do {
                arguments.add(parser.pipe());
            } while (in.take(";"));
            in.expect(")");
        }
        return arguments;
    }

    private Syntax conditional(Span start) {
        Syntax condition = closed("then");
        Syntax then = parser.pipe();
        Syntax otherwise = Syntax.identity(start);
        if (in.take("elif")) {
            otherwise = conditional(start);
        } else if (in.take("else")) {
            otherwise = closed("end");
        } else {
            in.expect("end");
        }
        return Syntax.of(Kind.IF, "", in.since(start), condition, then, otherwise);
    }

    private Syntax loop(Kind kind, Span start) {
        List<Syntax> parts = new ArrayList<>(List.of(parser.expression(), patterns()));
        in.expect("(");
        parts.add(closed(";"));
        parts.add(parser.pipe());
        if (kind == Kind.FOREACH) {
            parts.add(in.take(";") ? parser.pipe() : Syntax.identity(start));
        }
        in.expect(")");
        return new Syntax(kind, "", parts, in.since(start));
    }

    private boolean startsString() {
        return in.peek().is("\"") || in.peek().kind() == Lexer.Kind.FORMAT;
    }

    Syntax string() {
        Span start = in.peek().span();
        String format = in.peek().kind() == Lexer.Kind.FORMAT ? in.take().text() : "text";
        if (!in.peek().is("\"")) {
            throw in.expected("a string");
        }
        return template(format, start);
    }

    private Syntax template(String format, Span start) {
        List<Syntax> parts = new ArrayList<>();
        while (true) {
            Token text = in.stringPart(start);
            parts.add(Syntax.of(Kind.STRING, text.text(), in.since(start)));
            if (text.span().text().endsWith("\"")) {
                return parts.size() == 1 ? parts.get(0) : new Syntax(Kind.TEMPLATE, format, parts, in.since(start));
            }
            parts.add(parser.pipe());
            if (!in.peek().is(")")) {
                throw in.expected("\")\"");
            }
        }
    }

    private Syntax object(Span start) {
        List<Syntax> parts = new ArrayList<>();
        while (!in.take("}")) {
            Token first = in.peek();
            Syntax key = key();
            if (in.take(":")) {
                parts.addAll(List.of(key, memberValue()));
            } else if (first.is("(")) {
                throw in.expected("\":\"");
            } else if (first.kind() == Lexer.Kind.VARIABLE) {
                parts.addAll(List.of(name(first), key));
            } else {
                parts.addAll(List.of(key, Syntax.of(Kind.INDEX, "", key.span(), Syntax.identity(key.span()), key)));
            }
            if (!in.peek().is("}") && !in.take(",")) {
                throw in.expected("\",\" or \"}\"");
            }
        }
        return new Syntax(Kind.OBJECT, "", parts, in.since(start));
    }

    private Syntax key() {
        if (startsString()) {
            return string();
        }
        if (in.take("(")) {
            return closed(")");
        }
        return in.peek().kind() == Lexer.Kind.VARIABLE
                ? variable(in.take())
                : name(in.expect(Lexer.Kind.WORD, "a key, or an expression in parentheses"));
    }

    private Syntax memberValue() {
        Syntax value = parser.expression();
        if (!in.take("|")) {
            return value;
        }
        Syntax rest = memberValue();
        return Syntax.of(Kind.PIPE, "", in.since(value.span()), value, rest);
    }

    /** Reads {@code as} and the alternatives after it. */
    Syntax patterns() {
        Span start = in.peek().span();
        in.expect("as");
        List<Syntax> alternatives = new ArrayList<>();
        do {
            alternatives.add(pattern());
        } while (in.take("?//"));
        return new Syntax(Kind.PATTERNS, "", alternatives, in.since(start));
    }

    private Syntax pattern() {
        Span start = in.peek().span();
        boolean isArray = in.take("[");
        if (!isArray && !in.take("{")) {
            return variable(in.expect(Lexer.Kind.VARIABLE, "a variable, \"[\" or \"{\""));
        }
        List<Syntax> parts = new ArrayList<>();
        do {
            parts.addAll(isArray ? List.of(pattern()) : memberPatterns());
        } while (in.take(","));
        in.expect(isArray ? "]" : "}");
        return new Syntax(isArray ? Kind.ARRAY : Kind.OBJECT, "", parts, in.since(start));
    }

    private List<Syntax> memberPatterns() {
        Token first = in.peek();
        Syntax key = key();
        if (first.kind() == Lexer.Kind.VARIABLE) {
            return in.take(":") ? List.of(name(first), key, name(first), pattern()) : List.of(name(first), key);
        }
        in.expect(":");
        return List.of(key, pattern());
    }

    private static Syntax name(Token token) {
        return Syntax.of(Kind.STRING, token.text(), token.span());
    }

    private static Syntax variable(Token token) {
        return Syntax.of(Kind.VARIABLE, token.text(), token.span());
    }
}
