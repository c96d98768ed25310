package dev.remold.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** Times each row of {@code bench/breadth.txt} as whole processes, and prints a Markdown table. */
public final class Breadth {
    private static final int SMALL_MB = 4;
    private static final int LARGE_MB = 40;
    private static final Path FOLDER = Path.of("bench/target/breadth").toAbsolutePath();

    private Breadth() {}

    /** An argument is a regular expression for the names of the rows to run. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Pattern wanted = Pattern.compile(args.length == 0 ? "" : args[0]);
        System.out.println(
                "| Work | " + SMALL_MB + " MB | " + LARGE_MB + " MB | Peer on " + LARGE_MB + " MB | Ratio |");
        System.out.println("|---|--:|--:|--:|--:|");
        for (String line : Files.readAllLines(Path.of("bench/breadth.txt"))) {
            String[] row = line.split(" :: ", -1);
            if (!line.isBlank()
                    && !line.startsWith("#")
                    && wanted.matcher(row[0]).find()) {
                System.out.println(measure(row[0], row[1], row[2], row.length > 3 ? row[3] : ""));
            }
        }
    }

    private static String measure(String name, String input, String work, String peer)
            throws IOException, InterruptedException {
        String ours = work;
        if (!work.startsWith("remold ")) {
            String rules = work.startsWith("{") ? "pre: {rules: [" + work + "]}" : work;
            Files.writeString(
                    Files.createDirectories(FOLDER).resolve("rules.yaml"), "meta: {type: tikray-collection}\n" + rules);
            ours = "remold -q -t rules.yaml -i $in -o out.jsonl";
        }
        double small = time(ours, input(input, SMALL_MB));
        double large = time(ours, input(input, LARGE_MB));
        String row = String.format(Locale.ROOT, "| %s | %.2f | %.2f |", name, small, large);
        if (peer.isEmpty()) {
            return row + " | |";
        }
        double theirs = time(peer + " $in > out.peer", input(input, LARGE_MB));
        return row + String.format(Locale.ROOT, " %s %.2f | %.1f |", peer.split(" ", 2)[0], theirs, theirs / large);
    }

    /** A name such as {@code copy.csv} stands for the flat records in that format. */
    private static Path input(String name, int megabytes) throws IOException, InterruptedException {
        Path file = Files.createDirectories(FOLDER).resolve(megabytes + "-" + name);
        if (Files.exists(file)) {
            return file;
        }
        if (name.startsWith("copy.")) {
            String command = name.endsWith(".sqlite") ? "remold load -q -i $in --db " : "remold -q -i $in -o ";
            time(command + file.getFileName(), input("flat.jsonl", megabytes));
        } else {
            new Shapes().write(name, file, megabytes * 1_000_000L);
        }
        return file;
    }

    private static double time(String command, Path input) throws IOException, InterruptedException {
        ProcessBuilder process = new ProcessBuilder("sh", "-c", command)
                .directory(FOLDER.toFile())
                .inheritIO();
        process.environment().put("in", input.getFileName().toString());
        process.environment().merge("PATH", Path.of("bin").toAbsolutePath().toString(), (old, bin) -> bin + ":" + old);
        new ProcessBuilder("sh", "-c", "rm -f out.*; cat \"$0\" > /dev/null", input.toString())
                .directory(FOLDER.toFile())
                .start()
                .waitFor();
        long start = System.nanoTime();
        if (process.start().waitFor() != 0) {
            throw new IllegalStateException("this failed: " + command);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
