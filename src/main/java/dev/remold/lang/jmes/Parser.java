package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.Slice;
import dev.remold.lang.jmes.Expr.Stage;
import dev.remold.lang.jmes.Token.Kind;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Excerpt;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the tree by operator precedence. It notes every wrong call, and stops at the first mistake of syntax. */
final class Parser {
    /** Each level takes several calls, and the stack of a library user may be small. */
    private static final int MAX_DEPTH = 200;

    private static final int PROJECTION_POWER = 20;
    private static final int NOT_POWER = 45;

    private final String text;
    private final List<Token> tokens;
    private final List<Diagnostic> mistakes = new ArrayList<>();
    private int at;
    private int depth;

    private Parser(String text) {
        this.text = text;
        this.tokens = Lexer.tokens(text);
    }

    /** Throws a {@link RuleException} when the text is not an expression that can run. */
    static Expr parse(String text) {
        Parser parser = new Parser(text);
        Expr expr = parser.expression(0);
        parser.expect(Kind.END, "an operator or the end of the expression");
        if (!parser.mistakes.isEmpty()) {
            throw new RuleException(parser.mistakes);
        }
        return expr;
    }

    private Expr expression(int power) {
        int outer = depth;
        deepen();
        int start = next().start();
        Expr expr = extend(operand(), start, power);
        depth = outer;
        return expr;
    }

    private void deepen() {
        if (++depth > MAX_DEPTH) {
            throw stop(about(next(), "the expression nests more than " + MAX_DEPTH + " deep")
                    .withHelp("split it into several rules"));
        }
    }

    /** Takes all that follows {@code first} and binds more tightly than {@code power}. */
    private Expr extend(Expr first, int start, int power) {
        List<Stage> stages = new ArrayList<>(List.of(stage(first, start)));
        while (next().kind().power > power) {
            Token operator = next();
            Kind kind = operator.kind();
            if (kind == Kind.OR || kind == Kind.AND || kind == Kind.COMPARATOR) {
                deepen();
                Expr left = join(stages);
                stages = new ArrayList<>(
                        List.of(stage(kind == Kind.COMPARATOR ? comparison(left) : logic(left), start)));
            } else if (take(Kind.PIPE) || take(Kind.DOT)) {
                int from = next().start();
                stages.add(stage(kind == Kind.PIPE ? expression(kind.power) : afterDot(Kind.FILTER.power, true), from));
            } else {
                stages.add(stage(bracket(false), operator.start()));
            }
        }
        return join(stages);
    }

    private static Expr join(List<Stage> stages) {
        return stages.size() == 1 ? stages.get(0).expr() : new Expr.Pipe(stages);
    }

    private Stage stage(Expr expr, int start) {
        return new Stage(expr, text.substring(start, tokens.get(at - 1).end()));
    }

    private Expr operand() {
        Token token = next();
        Kind kind = token.kind();
        if (kind == Kind.OPEN_BRACKET || kind == Kind.FILTER || kind == Kind.FLATTEN) {
            return bracket(true);
        }
        at++;
        return switch (kind) {
            case NAME ->
                take(Kind.OPEN_PAREN)
                        ? call(token)
                        : new Expr.Field(token.value().textValue());
            case QUOTED_NAME -> new Expr.Field(token.value().textValue());
            case LITERAL -> new Expr.Literal(token.value());
            case CURRENT -> new Expr.Current();
            case STAR -> projected(new Expr.Values(), token.start(), PROJECTION_POWER);
            case OPEN_BRACE -> object();
            case NOT -> negation(token);
            case OPEN_PAREN -> closedBy(Kind.CLOSE_PAREN, "\")\"");
            default -> throw unexpected(token, "an expression");
        };
    }

    private Expr closedBy(Kind closer, String shown) {
        Expr inner = expression(0);
        expect(closer, shown);
        return inner;
    }

    private Expr negation(Token sign) {
        Expr operand = expression(NOT_POWER);
        if (next().kind() == Kind.DOT && kindAhead(2) != Kind.OPEN_PAREN && isName(kindAhead(1))) {
            mistakes.add(Diagnostic.of("\"!\" binds more tightly than \".\", so this is always null")
                    .withExcerpt(text, sign.start(), tokens.get(at + 1).end())
                    .withHelp("put the path in parentheses, as in !(a.b)"));
        }
        return new Expr.Not(operand);
    }

    private Expr logic(Expr left) {
        Kind operator = next().kind();
        List<Expr> terms = new ArrayList<>(List.of(left));
        while (take(operator)) {
            terms.add(expression(operator.power));
        }
        return Expr.Logic.of(operator == Kind.OR, terms);
    }

    private Expr comparison(Expr left) {
        Token operator = tokens.get(at++);
        char sign = text.charAt(operator.start());
        Expr right = expression(Kind.COMPARATOR.power);
        return sign == '=' || sign == '!'
                ? new Expr.Equality(left, right, sign == '=')
                : new Expr.Order(left, right, sign == '<', operator.end() - operator.start() == 2);
    }

    /** What follows a dot: one step when {@code single}, else all that binds more tightly than {@code power}. */
    private Expr afterDot(int power, boolean single) {
        Token token = next();
        if (single && take(Kind.STAR)) {
            return projected(new Expr.Values(), token.start(), power);
        }
        if (isName(token.kind()) || token.kind() == Kind.STAR) {
            return expression(single ? Kind.DOT.power : power);
        }
        if (!take(Kind.OPEN_BRACKET) && !take(Kind.OPEN_BRACE)) {
            throw unexpected(token, "a key, \"*\", \"[\" or \"{\" after the dot");
        }
        deepen();
        Expr selection = token.kind() == Kind.OPEN_BRACE ? object() : list();
        Expr whole = !single && next().kind() == Kind.DOT ? extend(selection, token.start(), power) : selection;
        depth--;
        return whole;
    }

    private Expr bracket(boolean mayBeList) {
        Token open = tokens.get(at++);
        if (open.kind() == Kind.FLATTEN) {
            return projected(new Expr.Flatten(), open.start(), Kind.FLATTEN.power);
        }
        if (open.kind() == Kind.FILTER) {
            return new Expr.Projection(closedBy(Kind.CLOSE_BRACKET, "\"]\""), projectionBody(Kind.FILTER.power));
        }
        if (next().kind() == Kind.STAR && kindAhead(1) == Kind.CLOSE_BRACKET) {
            at += 2;
            return new Expr.Projection(null, projectionBody(PROJECTION_POWER));
        }
        if (next().kind() == Kind.NUMBER || next().kind() == Kind.COLON) {
            return indexOrSlice(open);
        }
        if (!mayBeList) {
            throw stop(about(next(), "expected an index, a slice or \"*\", found " + shown(next()))
                    .withHelp("a filter is written [?condition], and a list of keys .[a, b]"));
        }
        return list();
    }

    private Expr indexOrSlice(Token open) {
        Long start = number();
        if (start != null && take(Kind.CLOSE_BRACKET)) {
            return new Expr.Index(start);
        }
        expect(Kind.COLON, "\":\" or \"]\"");
        Long stop = number();
        Long step = take(Kind.COLON) ? number() : null;
        if (step != null && step == 0) {
            mistakes.add(about(tokens.get(at - 1), "the step of a slice cannot be 0"));
        }
        expect(Kind.CLOSE_BRACKET, "\"]\"");
        Slice slice = new Slice(start, stop, step == null ? 1 : step);
        return projected(new Expr.Sliced(slice), open.start(), PROJECTION_POWER);
    }

    private @Nullable Long number() {
        return take(Kind.NUMBER) ? tokens.get(at - 1).value().longValue() : null;
    }

    /** {@code source}, which has just been read, and the projection over its result. */
    private Expr projected(Expr source, int start, int power) {
        Stage first = stage(source, start);
        int from = tokens.get(at - 1).end();
        Stage second = stage(new Expr.Projection(null, projectionBody(power)), from);
        return new Expr.Pipe(List.of(first, new Stage(second.expr(), "[*]" + second.text())));
    }

    private Expr projectionBody(int power) {
        Kind kind = next().kind();
        if (kind == Kind.OPEN_BRACKET || kind == Kind.FILTER) {
            return expression(power);
        }
        return take(Kind.DOT) ? afterDot(power, false) : new Expr.Current();
    }

    private Expr list() {
        List<Expr> elements = new ArrayList<>();
        do {
            elements.add(expression(0));
        } while (take(Kind.COMMA));
        expect(Kind.CLOSE_BRACKET, "\",\" or \"]\"");
        return new Expr.ListOf(List.copyOf(elements));
    }

    private Expr object() {
        Map<String, Expr> members = new LinkedHashMap<>();
        do {
            Token key = next();
            expect(isName(key.kind()) ? key.kind() : Kind.NAME, "a key");
            expect(Kind.COLON, "\":\"");
            members.put(key.value().textValue(), expression(0));
        } while (take(Kind.COMMA));
        expect(Kind.CLOSE_BRACE, "\",\" or \"}\"");
        return new Expr.ObjectOf(members);
    }

    private Expr call(Token name) {
        List<Stage> arguments = new ArrayList<>();
        List<Integer> references = new ArrayList<>();
        if (!take(Kind.CLOSE_PAREN)) {
            do {
                if (take(Kind.AMPERSAND)) {
                    references.add(arguments.size());
                }
                int start = next().start();
                arguments.add(stage(expression(0), start));
            } while (take(Kind.COMMA));
            expect(Kind.CLOSE_PAREN, "\",\" or \")\"");
        }
        Excerpt place = new Excerpt(text, name.start(), tokens.get(at - 1).end());
        try {
            return Call.of(Builtin.resolve(name.value().textValue(), arguments.size(), references), arguments, place);
        } catch (RuleException e) {
            mistakes.add(e.diagnostic().withExcerpt(text, name.start(), name.end()));
            return new Expr.Current();
        }
    }

    private static boolean isName(Kind kind) {
        return kind == Kind.NAME || kind == Kind.QUOTED_NAME;
    }

    private Token next() {
        return tokens.get(at);
    }

    private Kind kindAhead(int distance) {
        return tokens.get(Math.min(at + distance, tokens.size() - 1)).kind();
    }

    private boolean take(Kind kind) {
        boolean there = next().kind() == kind;
        at += there ? 1 : 0;
        return there;
    }

    private void expect(Kind kind, String wanted) {
        if (!take(kind)) {
            throw unexpected(next(), wanted);
        }
    }

    private RuleException unexpected(Token token, String wanted) {
        String help = token.kind() == Kind.NUMBER ? "write a number in backticks, as in `20`, and an index as [0]" : "";
        return stop(
                about(token, "expected " + wanted + ", found " + shown(token)).withHelp(help));
    }

    private String shown(Token token) {
        return token.kind() == Kind.END
                ? "the end of the expression"
                : Json.shorten(TextNode.valueOf(text.substring(token.start(), token.end())), 40);
    }

    private Diagnostic about(Token token, String message) {
        return Diagnostic.of(message).withExcerpt(text, token.start(), token.end());
    }

    private RuleException stop(Diagnostic last) {
        mistakes.add(last);
        return new RuleException(mistakes);
    }
}
