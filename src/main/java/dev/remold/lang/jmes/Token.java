package dev.remold.lang.jmes;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One word or sign of an expression.
 *
 * @param value a name's text, a number or a literal; null for a sign
 */
record Token(Kind kind, JsonNode value, int start, int end) {
    /** Each kind has the power with which it takes the expression to its left. */
    enum Kind {
        END(0),
        NAME(0),
        QUOTED_NAME(0),
        LITERAL(0),
        NUMBER(0),
        CURRENT(0),
        AMPERSAND(0),
        COMMA(0),
        COLON(0),
        CLOSE_BRACKET(0),
        CLOSE_BRACE(0),
        CLOSE_PAREN(0),
        OPEN_BRACE(0),
        OPEN_PAREN(0),
        STAR(0),
        NOT(0),
        PIPE(1),
        OR(2),
        AND(3),
        COMPARATOR(5),
        FLATTEN(9),
        FILTER(21),
        DOT(40),
        OPEN_BRACKET(55);

        final int power;

        Kind(int power) {
            this.power = power;
        }
    }
}
