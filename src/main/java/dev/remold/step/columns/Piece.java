package dev.remold.step.columns;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.List;

/** The tokens of one expression, in the text of a transform or a function. Never empty. */
record Piece(String whole, List<Token> tokens) {
    String text() {
        return whole.substring(start(), end());
    }

    private int start() {
        return tokens.get(0).start();
    }

    private int end() {
        return tokens.get(tokens.size() - 1).end();
    }

    Diagnostic mark(Diagnostic diagnostic) {
        return diagnostic.withExcerpt(whole, start(), end());
    }

    RuleException mistake(String message, String help) {
        return new RuleException(mark(Diagnostic.of(message).withHelp(help)));
    }
}
