package dev.remold.lang.jq;

import dev.remold.lang.jq.Lexer.Token;
import dev.remold.lang.jq.Source.Span;
import dev.remold.lang.jq.Syntax.Kind;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The grammar of programs, pipes and operators. {@link TermParser} has the rest. */
final class Parser {
    /**
     * A rule's expression or a module.
     *
     * @param main null for a module, which has only functions
     */
    record Program(
            @Nullable Syntax metadata,
            List<Import> imports,
            List<Syntax> functions,
            @Nullable Syntax main) {}

    /** {@code alias} is a word for a module, a variable for data, and null for {@code include}. */
    record Import(
            Syntax path, @Nullable Token alias, @Nullable Syntax metadata) {}

    private static final int ALTERNATIVE = 1;
    private static final int ASSIGNMENT = 2;
    private static final int COMPARISON = 5;

    private final Tokens in;
    private final TermParser terms;

    private Parser(Source source) {
        in = new Tokens(source);
        terms = new TermParser(in, this);
    }

    /** Throws a {@link RuleException} at the first mistake. */
    static Program parse(Source source) {
        return new Parser(source).program();
    }

    private Program program() {
        Syntax metadata = null;
        if (in.take("module")) {
            metadata = pipe();
            in.expect(";");
        }
        List<Import> imports = new ArrayList<>();
        while (in.peek().is("import") || in.peek().is("include")) {
            imports.add(importOrInclude());
        }
        List<Syntax> functions = functions();
        Syntax main = in.peek().kind() == Lexer.Kind.END ? null : pipe();
        in.expect(Lexer.Kind.END, "an operator or the end of the expression");
        return new Program(metadata, imports, functions, main);
    }

    private Import importOrInclude() {
        boolean named = in.take().is("import");
        Syntax path = terms.string();
        if (path.kind() != Kind.STRING) {
            throw path.span().mistake("the path of a module must be constant");
        }
        Token alias = null;
        if (named) {
            in.expect("as");
            alias = wordOrVariable();
        }
        Syntax metadata = in.peek().is(";") ? null : pipe();
        in.expect(";");
        return new Import(path, alias, metadata);
    }

    private Token wordOrVariable() {
        return in.peek().kind() == Lexer.Kind.VARIABLE ? in.take() : in.expect(Lexer.Kind.WORD, "a name");
    }

    private List<Syntax> functions() {
        List<Syntax> functions = new ArrayList<>();
        while (in.take("def")) {
            Token name = in.expect(Lexer.Kind.WORD, "the function's name");
            List<Syntax> parts = new ArrayList<>();
            if (in.take("(")) {
                do {
                    Token parameter = wordOrVariable();
                    Kind kind = parameter.kind() == Lexer.Kind.WORD ? Kind.CALL : Kind.VARIABLE;
                    parts.add(Syntax.of(kind, parameter.text(), parameter.span()));
                } while (in.take(";"));
                in.expect(")");
            }
            in.expect(":");
            parts.add(pipe());
            in.expect(";");
            functions.add(new Syntax(Kind.FUNCTION, name.text(), parts, name.span()));
        }
        return functions;
    }

    Syntax pipe() {
        return separated("|", Kind.PIPE);
    }

    private Syntax separated(String separator, Kind kind) {
        List<Syntax> parts = new ArrayList<>();
        do {
            parts.add(kind == Kind.PIPE ? separated(",", Kind.COMMA) : scoped());
        } while (in.take(separator));
        return parts.size() == 1
                ? parts.get(0)
                : new Syntax(kind, "", parts, in.since(parts.get(0).span()));
    }

    /** An expression, or a construct whose names hold for the whole rest of the pipe. */
    private Syntax scoped() {
        Span start = in.peek().span();
        if (in.peek().is("def")) {
            List<Syntax> parts = functions();
            parts.add(pipe());
            return new Syntax(Kind.DEFINITIONS, "", parts, in.since(start));
        }
        if (in.take("label")) {
            String name = in.expect(Lexer.Kind.VARIABLE, "a label such as $out").text();
            in.expect("|");
            Syntax body = pipe();
            return Syntax.of(Kind.LABEL, name, in.since(start), body);
        }
        Syntax source = expression();
        if (!in.peek().is("as")) {
            return source;
        }
        Syntax patterns = terms.patterns();
        in.expect("|");
        Syntax body = pipe();
        return Syntax.of(Kind.BIND, "", in.since(start), source, patterns, body);
    }

    Syntax expression() {
        return operators(ALTERNATIVE);
    }

    private Syntax operators(int weakest) {
        Syntax left = terms.term();
        for (int level; (level = level(in.peek())) >= weakest; ) {
            String operator = in.take().text();
            Syntax right = operators(level == ALTERNATIVE ? level : level + 1);
            left = Syntax.of(Kind.BINARY, operator, in.since(left.span()), left, right);
            if ((level == ASSIGNMENT || level == COMPARISON) && level(in.peek()) == level) {
                throw in.peek().span().mistake("these operators cannot be chained without parentheses");
            }
        }
        return left;
    }

    /** How tightly an operator binds, or zero. */
    private static int level(Token token) {
        return switch (token.is(token.text()) ? token.text() : "") {
            case "//" -> ALTERNATIVE;
            case "=", "|=", "+=", "-=", "*=", "/=", "%=", "//=" -> ASSIGNMENT;
            case "or" -> 3;
            case "and" -> 4;
            case "==", "!=", "<", "<=", ">", ">=" -> COMPARISON;
            case "+", "-" -> 6;
            case "*", "/", "%" -> 7;
            default -> 0;
        };
    }
}
