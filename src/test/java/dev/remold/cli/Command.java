package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;

/** One run of the command line inside the test's own process. */
record Command(int status, String out, String err) {
    static Command run(Object... args) {
        return pipe("", args);
    }

    static Command pipe(String input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                Stream.of(args).map(String::valueOf).toArray(String[]::new),
                new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err));
        return new Command(status, out.toString(UTF_8), err.toString(UTF_8).replace("\r\n", "\n"));
    }
}
