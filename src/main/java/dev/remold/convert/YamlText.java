package dev.remold.convert;

import java.io.Reader;
import java.io.StringReader;
import org.yaml.snakeyaml.reader.StreamReader;

/** The characters that SnakeYAML reads. Its time grows with the square of what it looks ahead, so that is bounded. */
class YamlText extends StreamReader {
    private static final int LONGEST_WORD = 2_000_000;

    YamlText(Reader text) {
        super(text);
    }

    /** A text in memory, whose positions are indexes. */
    static YamlText of(String text) {
        return new YamlText(new StringReader(text)) {
            @Override
            int position() {
                return text.offsetByCodePoints(0, getIndex());
            }
        };
    }

    /** For a {@link YamlFault}: the current line. */
    int position() {
        return getLine() + 1;
    }

    @Override
    public int peek(int ahead) {
        if (ahead > LONGEST_WORD) {
            throw new YamlFault(
                    "the YAML runs on for more than " + LONGEST_WORD + " characters without a break",
                    "write such data as JSON",
                    position());
        }
        return super.peek(ahead);
    }
}
