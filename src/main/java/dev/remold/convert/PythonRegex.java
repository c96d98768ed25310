package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A regular expression in Python's dialect. Immutable. */
public final class PythonRegex {
    private static final int FLAGS = Pattern.UNIX_LINES | Pattern.UNICODE_CASE;

    private final Pattern pattern;
    private final Pattern notEmpty;
    private final Map<String, Integer> groupNumbers;
    private final int groupCount;

    private PythonRegex(Pattern pattern, Map<String, Integer> groupNumbers) {
        this.pattern = pattern;
        this.notEmpty = Pattern.compile("(?:" + pattern.pattern() + ")(?!\\G)", FLAGS);
        this.groupNumbers = groupNumbers;
        this.groupCount = pattern.matcher("").groupCount();
    }

    /** Throws a {@link RuleException} for a bad pattern. */
    public static PythonRegex compile(String text) {
        RegexTranslator translator = new RegexTranslator(text);
        try {
            return new PythonRegex(Pattern.compile(translator.translate(), FLAGS), translator.groupNumbers);
        } catch (PatternSyntaxException e) {
            throw translator.mistake(LetterCase.lower(e.getDescription()), 0, text.length());
        }
    }

    /** The groups of the first match, or the whole match if the pattern has none. Null without a match. */
    public JsonNode groups(String text) {
        Matcher match = pattern.matcher(text);
        if (!match.find()) {
            return NullNode.instance;
        }
        JsonNode[] groups = new JsonNode[Math.max(1, groupCount)];
        for (int i = 0; i < groups.length; i++) {
            String group = match.group(groupCount == 0 ? 0 : i + 1);
            groups[i] = group == null ? NullNode.instance : TextNode.valueOf(group);
        }
        return JsonArray.wrap(groups);
    }

    /** A group's text, after the plain text that leads to it. */
    private record Piece(String before, int group) {}

    /**
     * What replaces every match in a text. {@code \1}, {@code \g<1>} and {@code \g<name>} stand for groups.
     *
     * @throws DataException for a bad replacement
     */
    public UnaryOperator<String> replacer(String replacement) {
        List<Piece> pieces = new ArrayList<>();
        StringBuilder plain = new StringBuilder();
        Cursor in = new Cursor(replacement);
        while (!in.atEnd()) {
            int start = in.at;
            if (!in.take('\\')) {
                plain.append(replacement.charAt(in.at++));
            } else if (in.peek(0) == 'g' || (in.digits(0) > 0 && in.peek(0) != '0')) {
                pieces.add(new Piece(plain.toString(), group(in, start)));
                plain.setLength(0);
            } else {
                int escape = "abfnrtv\\".indexOf(in.peek(0));
                if (escape < 0 && (in.atEnd() || in.digits(0) > 0 || !in.word().isEmpty())) {
                    throw mistake("unknown escape", in, start, "write \\\\ for a backslash, and \\g<0> for the match");
                }
                plain.append(escape < 0 ? '\\' : "\007\b\f\n\r\t\013\\".charAt(escape));
                in.at += escape < 0 ? 0 : 1;
            }
        }
        String tail = plain.toString();
        return text -> replace(text, pieces, tail);
    }

    /** The replacer for a rule's {@code pattern} and {@code replacement}, or a {@link RuleException} under that key. */
    public static UnaryOperator<String> replacer(JsonNode settings) {
        try {
            return compile(settings.path("pattern").asText())
                    .replacer(settings.path("replacement").asText());
        } catch (RuleException e) {
            throw e.under("pattern");
        } catch (DataException e) {
            throw new RuleException(e.diagnostic().under("replacement"));
        }
    }

    private int group(Cursor in, int start) {
        int number = Integer.MAX_VALUE;
        int close = in.text.indexOf('>', in.at);
        if (!in.take('g')) {
            number = in.number(Math.min(2, in.digits(0)));
        } else if (in.take('<') && close > in.at) {
            String name = in.text.substring(in.at, close);
            number = name.length() == in.digits(0) && name.length() < 10
                    ? in.number(name.length())
                    : groupNumbers.getOrDefault(name, number);
            in.at = close + 1;
        }
        if (number > groupCount) {
            throw mistake("the pattern has no such group", in, start, "groups are written \\1, \\g<1> or \\g<name>");
        }
        return number;
    }

    private static DataException mistake(String message, Cursor in, int start, String help) {
        return new DataException(Diagnostic.of("bad replacement: " + message)
                .withExcerpt(in.text, start, in.at)
                .withHelp(help));
    }

    private String replace(String text, List<Piece> pieces, String tail) {
        Matcher search = pattern.matcher(text);
        Matcher match = find(search, text, 0);
        if (match == null) {
            return text;
        }
        StringBuilder result = new StringBuilder(text.length());
        int done = 0;
        while (match != null) {
            result.append(text, done, match.start());
            for (Piece piece : pieces) {
                result.append(piece.before()).append(Objects.requireNonNullElse(match.group(piece.group()), ""));
            }
            result.append(tail);
            done = match.end();
            match = match.start() < done ? find(search, text, done) : afterEmptyMatch(search, text, done);
        }
        return result.append(text, done, text.length()).toString();
    }

    /** Python tries for a longer match at the same place, where Java would move on. */
    private @Nullable Matcher afterEmptyMatch(Matcher search, String text, int at) {
        Matcher longer = notEmpty.matcher(text)
                .region(at, text.length())
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
        return longer.lookingAt() ? longer : find(search, text, at + 1);
    }

    /** Passes over the matches that Java finds between the halves of one character. */
    private static @Nullable Matcher find(Matcher search, String text, int from) {
        for (int at = from; at <= text.length() && search.find(at); at = search.start() + 1) {
            if (search.start() == text.length() || !Character.isLowSurrogate(text.charAt(search.start()))) {
                return search;
            }
        }
        return null;
    }
}
