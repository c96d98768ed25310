package dev.remold.step.sifter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.IoFailures;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a schema or a piece of code that a step names. */
final class TextFile {
    private static final int MAX_BYTES = 16_000_000;

    private TextFile() {}

    /** The text without a byte order mark, or a {@link RuleException}. */
    static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new RuleException("a schema or script may have at most 16 MB, and " + file + " has more");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw new RuleException(IoFailures.reading(file.toString(), e).diagnostic());
        }
    }
}
