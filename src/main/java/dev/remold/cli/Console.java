package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.spi.Diagnostic;
import dev.remold.spi.InputOutputException;
import dev.remold.spi.RemoldException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The three standard streams. Standard output carries data only. */
final class Console {
    private static final int FILE_TYPE = 0170000;
    private static final int PIPE = 0010000;
    private static final int SOCKET = 0140000;

    private final InputStream in;
    private final OutputStream out;
    private final PrintWriter err;
    private volatile boolean readerHasLeft;

    Console(InputStream in, OutputStream out, OutputStream err) {
        this.in = in;
        this.out = out;
        this.err = new PrintWriter(err, true, UTF_8);
    }

    /** Not {@code System.out}, which hides failures. */
    static Console ofProcess() {
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err));
    }

    InputStream in() {
        return in;
    }

    PrintWriter err() {
        return err;
    }

    OutputStream out() {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                try {
                    out.write(bytes, offset, length);
                } catch (IOException e) {
                    readerHasLeft = "Broken pipe".equals(e.getMessage()) || outputIsPipe();
                    throw e;
                }
            }
        };
    }

    /** Standard output for text, without a buffer. */
    Appendable text() {
        return new Writer() {
            @Override
            public void write(char[] text, int offset, int length) {
                print(new String(text, offset, length));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
    }

    void print(String text) {
        try {
            out().write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new InputOutputException(Diagnostic.of("cannot write standard output: " + e.getMessage()), e);
        }
    }

    /** Whether a write failed because the program at the other end, such as {@code head}, wants no more. */
    boolean readerHasLeft() {
        return readerHasLeft;
    }

    /** The system's message for a closed pipe is in the user's language, so the kind of output is asked too. */
    private static boolean outputIsPipe() {
        try {
            int type = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
            return type == PIPE || type == SOCKET;
        } catch (IOException | UnsupportedOperationException notUnix) {
            return false;
        }
    }

    void warn(Diagnostic warning) {
        err.println("warning: " + warning);
    }

    void report(Throwable failure) {
        if (failure instanceof RemoldException known) {
            for (Diagnostic diagnostic : known.diagnostics()) {
                err.println("error: " + diagnostic);
            }
        } else if (failure instanceof OutOfMemoryError) {
            err.println("error: "
                    + Diagnostic.of("out of memory, with a heap of "
                                    + (Runtime.getRuntime().maxMemory() >> 20) + " MB")
                            .withHelp("give Java more with -Xmx in JAVA_OPTS"));
        } else {
            err.println("error: " + failure + "\n  help:    run again with --debug to see where it happened");
        }
    }
}
