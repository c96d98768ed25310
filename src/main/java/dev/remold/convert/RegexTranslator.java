package dev.remold.convert;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites a regular expression from Python's dialect to Java's. */
final class RegexTranslator {
    private static final Pattern REPEAT = Pattern.compile("\\{([0-9]+|[0-9]*,[0-9]*)}");
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([aimsux]*)(?:-([imsx]+))?([:)])");
    private static final Pattern NAMED = Pattern.compile("\\(\\?P(?:<([^>]+)>|=([^)]+)\\))");
    private static final Pattern OCTAL = Pattern.compile("0[0-7]{0,2}|[1-3][0-7]{2}");

    /** Java allows fewer characters in a name, so named groups become numbered ones. */
    final Map<String, Integer> groupNumbers = new HashMap<>();

    private final Cursor in;
    private final StringBuilder out = new StringBuilder();
    private final Deque<String> outerFlags = new ArrayDeque<>();
    private String flags = "";
    private int groups;

    RegexTranslator(String pattern) {
        in = new Cursor(pattern);
    }

    String translate() {
        while (!in.atEnd()) {
            char c = in.peek(0);
            if (c == '(') {
                group();
            } else if (c == '{' && lookingAt(REPEAT) != null) {
                out.append(in.peek(1) == ',' ? "{0" : "{");
                in.at++;
            } else {
                in.at++;
                other(c);
            }
        }
        return out.toString();
    }

    private void other(char c) {
        switch (c) {
            case '\\' -> escape(false);
            case '[' -> characterClass();
            case '{' -> out.append("\\{");
            case '^' -> out.append(has('m') ? "(?<![^\\n])" : "^");
            case ')' -> {
                flags = outerFlags.isEmpty() ? flags : outerFlags.pop();
                out.append(c);
            }
            default -> {
                if (has('x') && c == '#') {
                    skipPast('\n');
                } else if (!has('x') || " \t\n\r\f".indexOf(c) < 0) {
                    out.append(c);
                }
            }
        }
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    private @Nullable Matcher lookingAt(Pattern pattern) {
        Matcher matcher = pattern.matcher(in.text).region(in.at, in.text.length());
        return matcher.lookingAt() ? matcher : null;
    }

    private String skipPast(char last) {
        int start = in.at;
        int found = in.text.indexOf(last, start);
        in.at = found < 0 ? in.text.length() : found + 1;
        return in.text.substring(start, in.at);
    }

    private void group() {
        Matcher switches = lookingAt(FLAGS);
        Matcher named = lookingAt(NAMED);
        if (switches != null) {
            switchFlags(switches);
        } else if (in.text.startsWith("(?#", in.at)) {
            skipPast(')');
        } else if (named != null && named.group(2) != null) {
            Integer number = groupNumbers.get(named.group(2));
            if (number == null) {
                throw mistake("no earlier group has this name", in.at, named.end());
            }
            out.append("(?:\\").append(number).append(')');
            in.at = named.end();
        } else if (named == null && in.peek(1) == '?' && in.peek(2) == '<' && Character.isLetter(in.peek(3))) {
            throw mistake("a named group is written (?P<name>...)", in.at, in.at + 3);
        } else {
            groups += named != null || in.peek(1) != '?' ? 1 : 0;
            if (named != null && groupNumbers.put(named.group(1), groups) != null) {
                throw mistake("an earlier group has this name", in.at, named.end());
            }
            outerFlags.push(flags);
            out.append('(');
            in.at = named == null ? in.at + 1 : named.end();
        }
    }

    private void switchFlags(Matcher switches) {
        String on = switches.group(1);
        String off = Objects.requireNonNullElse(switches.group(2), "");
        if (switches.group(3).equals(":")) {
            outerFlags.push(flags);
        }
        flags += on;
        for (int i = 0; i < off.length(); i++) {
            flags = flags.replace(off.charAt(i), ' ');
        }
        out.append("(?").append(on.replaceAll("[aux]", "")).append('-').append(off.replace("x", ""));
        out.append(has('a') ? "u" : "").append(switches.group(3));
        in.at = switches.end();
    }

    private void characterClass() {
        out.append(in.take('^') ? "[^" : "[").append(in.take(']') ? "\\]" : "");
        while (!in.atEnd() && in.peek(0) != ']') {
            char c = in.text.charAt(in.at++);
            if (c == '\\') {
                escape(true);
            } else {
                out.append(c == '[' || c == '&' ? "\\" : "").append(c);
            }
        }
    }

    private void escape(boolean inClass) {
        Matcher octal = lookingAt(OCTAL);
        if (octal != null) {
            out.append("\\x{")
                    .append(Integer.toHexString(Integer.parseInt(octal.group(), 8)))
                    .append('}');
            in.at = octal.end();
            return;
        }
        if (in.atEnd()) {
            throw mistake("a backslash ends the pattern", in.at - 1, in.at);
        }
        char c = in.text.charAt(in.at++);
        String word = has('a') ? "\\w" : "[\\p{L}\\p{N}_]";
        String edge = "(?<=W)(?!W)|(?<!W)(?=W)".replace("W", word);
        String space = has('a') ? "\\s" : "[\\p{IsWhite_Space}\\x1c-\\x1f]";
        out.append(
                switch (c) {
                    case 'w' -> word;
                    case 'W' -> "[^" + word + "]";
                    case 's' -> space;
                    case 'S' -> "[^" + space + "]";
                    case 'd' -> has('a') ? "\\d" : "\\p{Nd}";
                    case 'D' -> has('a') ? "\\D" : "\\P{Nd}";
                    case 'b' -> inClass ? "\\x08" : "(?:" + edge + ")";
                    case 'B' -> "(?!" + edge + ")";
                    case 'Z', 'z' -> "\\z";
                    case 'v' -> "\\x0B";
                    case 'N' -> "\\N" + skipPast('}');
                    case 'U' -> "\\x{" + take(8) + "}";
                    default -> {
                        if (c < 0x80 && Character.isLetter(c) && "Aafnrtux".indexOf(c) < 0) {
                            throw mistake("Python's regular expressions have no \\" + c, in.at - 2, in.at);
                        }
                        if (!inClass && c >= '1' && c <= '9' && c - '0' > groups) {
                            throw mistake("no earlier group has this number", in.at - 2, in.at);
                        }
                        yield "\\" + c;
                    }
                });
    }

    private String take(int count) {
        int start = in.at;
        in.at = Math.min(in.text.length(), start + count);
        return in.text.substring(start, in.at);
    }

    RuleException mistake(String message, int start, int end) {
        return new RuleException(
                Diagnostic.of("bad regular expression: " + message).withExcerpt(in.text, start, end));
    }
}
