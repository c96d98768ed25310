package dev.remold.step.columns;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The structure of {@code ^initializer; segment|segment|!handler; !handler}.
 *
 * @param stages stage 0, which has the initializer or no segment, and the others
 * @param handler the one that stands alone, and guards the whole column
 */
record Transform(List<Stage> stages, @Nullable Piece handler) {
    record Stage(List<Piece> segments, @Nullable Piece handler) {}

    static Transform parse(String text) {
        List<Stage> stages = new ArrayList<>(List.of(new Stage(List.of(), null)));
        Piece columnHandler = null;
        boolean isFirst = true;
        for (List<Token> written : split(Token.all(text), ";")) {
            Piece initializer = null;
            Piece handler = null;
            List<Piece> segments = new ArrayList<>();
            for (List<Token> tokens : split(written, "|")) {
                Piece piece = new Piece(text, tokens);
                if (tokens.get(0).is("^")) {
                    if (!isFirst || initializer != null) {
                        throw piece.mistake(
                                "a transform has one initializer at most, before its first ;", "remove the ^");
                    }
                    initializer = afterSign(piece);
                } else if (tokens.get(0).is("!")) {
                    handler = onlyHandler(handler, afterSign(piece));
                } else {
                    segments.add(piece);
                }
            }
            if (initializer != null) {
                stages.set(0, new Stage(List.of(initializer), segments.isEmpty() ? handler : null));
            }
            if (!segments.isEmpty()) {
                stages.add(new Stage(segments, handler));
            } else if (initializer == null && handler != null) {
                columnHandler = onlyHandler(columnHandler, handler);
            }
            isFirst = false;
        }
        return new Transform(stages, columnHandler);
    }

    private static Piece onlyHandler(@Nullable Piece earlier, Piece handler) {
        if (earlier != null) {
            throw handler.mistake("this is a second handler", "keep one for each stage, and one for the whole column");
        }
        return handler;
    }

    private static Piece afterSign(Piece piece) {
        if (piece.tokens().size() == 1) {
            throw piece.mistake("expected a function or an expression after " + piece.text(), "");
        }
        return new Piece(piece.whole(), piece.tokens().subList(1, piece.tokens().size()));
    }

    /** The parts between separators outside brackets, without the empty ones. */
    private static List<List<Token>> split(List<Token> tokens, String separator) {
        List<List<Token>> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (i == tokens.size() || (depth == 0 && tokens.get(i).is(separator))) {
                if (i > start) {
                    parts.add(tokens.subList(start, i));
                }
                start = i + 1;
            } else {
                depth += tokens.get(i).nesting();
            }
        }
        return parts;
    }
}
