package dev.remold.bench;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Times each row of {@code bench/breadth.txt} as whole processes, and prints a Markdown table. */
public final class Breadth {
    private static final int SMALL_MB = 4;
    private static final int LARGE_MB = 40;
    private static final String FLAT = "flat.jsonl";
    private static final String POSTGRES = "REMOLD_TEST_POSTGRES";
    private static final Path FOLDER = Path.of("bench/target/breadth").toAbsolutePath();

    private Breadth() {}

    /** An argument is a regular expression for the names of the rows to run. The exit code is 1 if a row failed. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Pattern wanted = Pattern.compile(args.length == 0 ? "" : args[0]);
        Files.createDirectories(FOLDER);
        time("cp ../../breadth-files/* .");
        List<String[]> rows = Files.readAllLines(Path.of("bench/breadth.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .filter(line -> !line.contains(POSTGRES) || System.getenv(POSTGRES) != null)
                .map(line -> line.split(" :: ", -1))
                .filter(row -> wanted.matcher(row[0]).find())
                .toList();
        makeInputs(rows.stream().map(row -> row[1]).distinct().toList());
        System.out.println(
                "| Work | " + SMALL_MB + " MB | " + LARGE_MB + " MB | Peer on " + LARGE_MB + " MB | Ratio |");
        System.out.println("|---|--:|--:|--:|--:|");
        int status = 0;
        for (String[] row : rows) {
            try {
                System.out.println(measure(row[0], row[1], row[2], row.length > 3 ? row[3] : ""));
            } catch (IllegalStateException | IOException e) {
                System.err.println(row[0] + ": " + e.getMessage());
                status = 1;
            }
        }
        System.exit(status);
    }

    private static String measure(String name, String input, String work, String peer)
            throws IOException, InterruptedException {
        double small = timeOurs(work, SMALL_MB + "-" + input);
        String file = LARGE_MB + "-" + input;
        double large = timeOurs(work, file);
        String row = String.format(Locale.ROOT, "| %s | %.2f | %.2f |", name, small, large);
        if (peer.isEmpty()) {
            return row + " | |";
        }
        double theirs = time(peer.replace("$in", file) + " " + file + " > peer");
        try (DirectoryStream<Path> ours = Files.newDirectoryStream(FOLDER, "out.*")) {
            Outputs.checkEqual(ours.iterator().next(), FOLDER.resolve("peer"));
        }
        return row + String.format(Locale.ROOT, " %s %.2f | %.1f |", peer.split(" ", 2)[0], theirs, theirs / large);
    }

    private static double timeOurs(String work, String input) throws IOException, InterruptedException {
        time("rm -f out.* peer; cat " + input + " > /dev/null");
        return time(command(work.replace("$in", input), input));
    }

    /** The command for a row's work, whose rule file or playbook this writes. */
    private static String command(String work, String input) throws IOException {
        if (work.startsWith("remold ")) {
            return work;
        }
        String[] parts = work.split(" ->", -1);
        if (parts.length == 3) {
            Files.writeString(FOLDER.resolve("playbook.yaml"), """
                    name: out
                    outdir: .
                    inputs: {input: {%s}}
                    pipelines: {main: [{from: input}, %s]}
                    outputs: {%s}
                    """.formatted(
                            parts[0], parts[1], parts[2].isBlank() ? "" : "output: {" + parts[2] + "}"));
            return "remold run -q --allow-exec playbook.yaml 2> log || { cat log >&2; false; }";
        }
        String rules = work.startsWith("{") ? "pre: {rules: [" + work + "]}" : work;
        Files.writeString(FOLDER.resolve("rules.yaml"), "meta: {type: tikray-collection}\n" + rules);
        return "remold -q -t rules.yaml -i " + input + " -o out.jsonl 2> log || { cat log >&2; false; }";
    }

    /** Keeps those of an earlier run. One such as {@code copy.csv} is Remold's copy of the flat records. */
    private static void makeInputs(List<String> names) {
        for (int megabytes : List.of(SMALL_MB, LARGE_MB)) {
            makeInput(FLAT, megabytes);
            names.parallelStream().forEach(name -> makeInput(name, megabytes));
        }
    }

    private static void makeInput(String name, int megabytes) {
        Path file = FOLDER.resolve(megabytes + "-" + name);
        if (Files.exists(file)) {
            return;
        }
        try {
            if (name.startsWith("copy.")) {
                String command = name.endsWith(".sqlite") ? "remold load -q --table t --db " : "remold -q -o ";
                time(command + file.getFileName() + " -i " + megabytes + "-" + FLAT);
            } else {
                InputWriter.write(name, file, megabytes * 1_000_000L);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("cannot make " + file, e);
        }
    }

    private static double time(String command) throws IOException, InterruptedException {
        ProcessBuilder process = new ProcessBuilder("sh", "-c", command)
                .directory(FOLDER.toFile())
                .inheritIO();
        process.environment().merge("PATH", Path.of("bin").toAbsolutePath().toString(), (old, bin) -> bin + ":" + old);
        long start = System.nanoTime();
        if (process.start().waitFor() != 0) {
            throw new IllegalStateException("this failed: " + command);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
