package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.lang.jmes.Token.Kind;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;

/** Cuts an expression into tokens. */
final class Lexer {
    private final String text;
    private int at;

    private Lexer(String text) {
        this.text = text;
    }

    /** The tokens, of which the last is {@code END}. */
    static List<Token> tokens(String text) {
        Lexer lexer = new Lexer(text);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(lexer.next());
        } while (tokens.get(tokens.size() - 1).kind() != Kind.END);
        return tokens;
    }

    private Token next() {
        while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        int start = at;
        if (at == text.length()) {
            return new Token(Kind.END, NullNode.instance, at, at);
        }
        char first = text.charAt(at++);
        if (isLetter(first)) {
            while (isLetter(peek()) || isDigit(peek())) {
                at++;
            }
            return token(Kind.NAME, TextNode.valueOf(text.substring(start, at)), start);
        }
        if (isDigit(first) || (first == '-' && isDigit(peek()))) {
            return number(start);
        }
        return switch (first) {
            case '"' -> token(Kind.QUOTED_NAME, json('"' + quoted('"') + '"', start), start);
            case '\'' -> token(Kind.LITERAL, TextNode.valueOf(quoted('\'').replace("\\'", "'")), start);
            case '`' -> token(Kind.LITERAL, literal(quoted('`').replace("\\`", "`"), start), start);
            default -> token(sign(first, start), NullNode.instance, start);
        };
    }

    private Token token(Kind kind, JsonNode value, int start) {
        return new Token(kind, value, start, at);
    }

    private Kind sign(char first, int start) {
        return switch (first) {
            case '.' -> Kind.DOT;
            case '*' -> Kind.STAR;
            case '@' -> Kind.CURRENT;
            case ',' -> Kind.COMMA;
            case ':' -> Kind.COLON;
            case '(' -> Kind.OPEN_PAREN;
            case ')' -> Kind.CLOSE_PAREN;
            case '{' -> Kind.OPEN_BRACE;
            case '}' -> Kind.CLOSE_BRACE;
            case ']' -> Kind.CLOSE_BRACKET;
            case '[' -> take(']') ? Kind.FLATTEN : take('?') ? Kind.FILTER : Kind.OPEN_BRACKET;
            case '|' -> take('|') ? Kind.OR : Kind.PIPE;
            case '&' -> take('&') ? Kind.AND : Kind.AMPERSAND;
            case '!' -> take('=') ? Kind.COMPARATOR : Kind.NOT;
            case '<', '>' -> {
                take('=');
                yield Kind.COMPARATOR;
            }
            case '=' -> {
                if (!take('=')) {
                    throw mistake("\"=\" is not an operator", start, "compare with \"==\"");
                }
                yield Kind.COMPARATOR;
            }
            default -> {
                at = text.offsetByCodePoints(start, 1);
                throw mistake(
                        "unexpected character \"" + text.substring(start, at) + "\"",
                        start,
                        "put a key with other characters than a-z, 0-9 and _ in double quotes");
            }
        };
    }

    /** Numbers are only ever indexes, and all that are past the end of any collection act alike. */
    private Token number(int start) {
        long limit = Long.MAX_VALUE / 100;
        long magnitude = isDigit(text.charAt(start)) ? text.charAt(start) - '0' : 0;
        while (isDigit(peek())) {
            magnitude = Math.min(limit, magnitude * 10 + (text.charAt(at++) - '0'));
        }
        return token(Kind.NUMBER, LongNode.valueOf(text.charAt(start) == '-' ? -magnitude : magnitude), start);
    }

    /** The text up to the closing quote, with its escapes as written. */
    private String quoted(char quote) {
        int from = at;
        while (at < text.length() && peek() != quote) {
            at += peek() == '\\' ? 2 : 1;
        }
        if (!take(quote)) {
            throw mistake("this " + quote + " is never closed", from - 1, "");
        }
        return text.substring(from, at - 1);
    }

    /** Older JMESPath let a string go without its quotes, and rule files still do that. */
    private JsonNode literal(String content, int start) {
        try {
            return json(content, start);
        } catch (RuleException notJson) {
            String bare = content.stripLeading();
            if (bare.startsWith("[") || bare.startsWith("{") || bare.startsWith("\"")) {
                throw notJson;
            }
            return json('"' + bare + '"', start);
        }
    }

    private JsonNode json(String content, int start) {
        try {
            JsonNode value = Json.parse(content);
            return value.isTextual() ? TextNode.valueOf(value.textValue()) : value;
        } catch (DataException e) {
            throw mistake("this is not valid JSON: " + e.diagnostic().message(), start, "");
        }
    }

    private RuleException mistake(String message, int start, String help) {
        return new RuleException(
                Diagnostic.of(message).withExcerpt(text, start, at).withHelp(help));
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : '\0';
    }

    private boolean take(char wanted) {
        boolean there = peek() == wanted;
        at += there ? 1 : 0;
        return there;
    }

    private static boolean isLetter(char c) {
        return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
