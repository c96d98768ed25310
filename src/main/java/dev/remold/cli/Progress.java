package dev.remold.cli;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** A bar on standard error that appears, and is loaded, only when a run takes long enough to need one. */
final class Progress implements LongConsumer, AutoCloseable {
    private static final long DELAY_NANOS = 500_000_000;
    private static final int WIDTH = 79;

    private final Path input;
    private final long started = System.nanoTime();
    private boolean wanted;
    private long bytes;
    private long expected;
    private @Nullable ProgressBar bar;

    /** Java cannot tell which of its streams are terminals, so the launcher says. */
    Progress(ParseResult parsed, boolean writesStandardOutput) {
        this.wanted = Boolean.getBoolean("remold.stderr.terminal")
                && !parsed.hasMatchedOption("--quiet")
                && !(writesStandardOutput && Boolean.getBoolean("remold.stdout.terminal"));
        this.input = Path.of(parsed.matchedOptionValue("--input", "-"));
    }

    /** Sets the bytes to come, when no flag names the input. */
    synchronized void expect(long total) {
        expected = total;
    }

    @Override
    public synchronized void accept(long more) {
        bytes += more;
        if (bar != null) {
            bar.stepTo(bytes);
        } else if (wanted && System.nanoTime() - started > DELAY_NANOS) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Reading")
                    .setInitialMax(expected > 0 ? expected : size(input.toFile()))
                    .startsFrom(bytes, Duration.ofNanos(System.nanoTime() - started))
                    .setUnit(" MB", 1_000_000)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
                    .clearDisplayOnFinish()
                    .build();
        }
    }

    /** The bytes of a file or of the files in a directory; -1 when there is no telling. */
    private static long size(File input) {
        File[] files = Objects.requireNonNullElse(input.listFiles(File::isFile), new File[] {input});
        long size = Arrays.stream(files).mapToLong(File::length).sum();
        return size == 0 ? -1 : size;
    }

    @Override
    public synchronized void close() {
        wanted = false;
        if (bar != null) {
            bar.close();
        }
    }
}
