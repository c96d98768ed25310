package dev.remold.playbook;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.RuleException;
import java.util.ArrayList;
import java.util.List;

/** Splits a command line as a shell would, but expands nothing. A template's {@code {{tag}}} is never split. */
final class ShellWords {
    private ShellWords() {}

    static List<String> of(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        for (int at = 0; at < line.length(); at++) {
            char next = line.charAt(at);
            int tagEnd = line.startsWith("{{", at) ? line.indexOf("}}", at) : -1;
            if (quote == 0 && (Character.isWhitespace(next) || line.startsWith("\\\n", at))) {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
                continue;
            }
            inWord = true;
            if (tagEnd >= 0) {
                word.append(line, at, tagEnd + 2);
                at = tagEnd + 1;
            } else if (next == '\\' && at + 1 < line.length() && escapes(quote, line.charAt(at + 1))) {
                word.append(line.charAt(++at));
            } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
                quote = quote == 0 ? next : 0;
            } else {
                word.append(next);
            }
        }
        if (inWord) {
            words.add(word.toString());
        }
        if (quote != 0 || words.isEmpty()) {
            throw new RuleException(
                    Diagnostic.of(quote != 0 ? "a quote in this command is never closed" : "the command is empty"));
        }
        return words;
    }

    private static boolean escapes(char quote, char next) {
        return quote == 0 || (quote == '"' && "\"\\$`".indexOf(next) >= 0);
    }
}
