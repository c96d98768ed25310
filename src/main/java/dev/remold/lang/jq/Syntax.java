package dev.remold.lang.jq;

import dev.remold.lang.jq.Source.Span;
import java.util.List;

/** A parsed expression or pattern. Each kind says what its text and parts are. */
record Syntax(Kind kind, String text, List<Syntax> parts, Span span) {
    enum Kind {
        IDENTITY,
        /** Text: as written. */
        NUMBER,
        /** Text: the content. */
        STRING,
        /** Text: the format. Parts: strings and interpolated expressions by turns. */
        TEMPLATE,
        /** Text: the name. */
        FORMAT,
        /** Text: the name. Also a pattern. */
        VARIABLE,
        /** Text: "?" or nothing. Parts: target, key. */
        INDEX,
        /** Text: "?" or nothing. Parts: target. */
        ITERATE,
        /** Parts: the content, if any. As a pattern: the elements. */
        ARRAY,
        /** Parts: keys and values by turns. As a pattern: keys and patterns. */
        OBJECT,
        /** Parts: two or more stages. */
        PIPE,
        /** Parts: two or more. */
        COMMA,
        /** Text: the operator. Parts: left, right. */
        BINARY,
        NEGATE,
        /** Parts: condition, then, else. */
        IF,
        /** Parts: body, and the handler if any. */
        TRY,
        /** Parts: source, patterns, body. */
        BIND,
        /** Parts: the alternatives. */
        PATTERNS,
        /** Parts: source, patterns, start, update. */
        REDUCE,
        /** Parts: source, patterns, start, update, extract. */
        FOREACH,
        /** Text: the name. Parts: body. */
        LABEL,
        /** Text: the name. */
        BREAK,
        /** Text: the name. Parts: arguments. */
        CALL,
        /** Text: the name. Parts: the parameters, as calls or variables, then the body. */
        FUNCTION,
        /** Parts: functions, then the expression that may use them. */
        DEFINITIONS
    }

    static Syntax of(Kind kind, String text, Span span, Syntax... parts) {
        return new Syntax(kind, text, List.of(parts), span);
    }

    static Syntax identity(Span span) {
        return of(Kind.IDENTITY, "", span);
    }

    Syntax part(int index) {
        return parts.get(index);
    }

    Syntax last() {
        return parts.get(parts.size() - 1);
    }

    List<Syntax> allButLast() {
        return parts.subList(0, parts.size() - 1);
    }
}
