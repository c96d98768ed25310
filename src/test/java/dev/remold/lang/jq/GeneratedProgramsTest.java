package dev.remold.lang.jq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares generated programs with the jq that the environment variable {@code JQ} names. Each runs on several inputs;
 * the outputs, their key order, and whether an error ended them must agree. {@code -Djq.programs=N} sets how many.
 */
class GeneratedProgramsTest {
    private static final int INPUTS = 6;
    private static final int PROGRAMS_PER_PROCESS = 20;
    private static final long SEED = Long.getLong("jq.seed", 1);

    private record Trial(String program, String inputs) {
        /** One output: for each input, the array of the program's outputs, and a mark if it failed. */
        String harness() {
            return inputs + " | map([try (" + program + " | [.]) catch \"failed\"])";
        }
    }

    @Test
    void agreeWithJq(@TempDir Path folder) throws IOException, InterruptedException {
        String jq = System.getenv("JQ");
        assumeTrue(jq != null, "JQ does not name a jq 1.8");
        RandomProgram generator = new RandomProgram(new Random(SEED));
        List<String> differences = new ArrayList<>();
        for (int done = 0; done < Integer.getInteger("jq.programs", 1000); done += PROGRAMS_PER_PROCESS) {
            List<Trial> trials = new ArrayList<>();
            while (trials.size() < PROGRAMS_PER_PROCESS) {
                Trial trial = new Trial(
                        generator.program(),
                        Stream.generate(() -> generator.value(3))
                                .limit(INPUTS)
                                .collect(Collectors.joining(",", "[", "]")));
                if (loads(trial.program())) {
                    trials.add(trial);
                }
            }
            List<String> answers = ask(jq, trials, folder);
            for (int i = 0; i < trials.size(); i++) {
                compare(trials.get(i), Json.parse(answers.get(i)), differences);
            }
        }
        assertThat(differences.size()).as(String.join("\n", differences)).isZero();
    }

    /** The one mistake that the generator can make is a constant key that is not a string. */
    private static boolean loads(String program) {
        try {
            Jq.unplanned(program, Programs.NOTHING);
            return true;
        } catch (RuleException e) {
            assertThat(e).as(program).hasMessageContaining("as object key");
            return false;
        }
    }

    private static List<String> ask(String jq, List<Trial> trials, Path folder)
            throws IOException, InterruptedException {
        Path program = Files.writeString(
                folder.resolve("programs.jq"),
                trials.stream().map(trial -> "(" + trial.harness() + ")").collect(Collectors.joining(",\n")));
        Process process = new ProcessBuilder(jq, "-n", "-c", "-f", program.toString())
                .redirectErrorStream(true)
                .start();
        List<String> lines = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();
        assertThat(process.waitFor())
                .as("%s", lines.get(lines.size() - 1) + Files.readString(program))
                .isZero();
        return lines;
    }

    private static void compare(Trial trial, JsonNode expected, List<String> differences) {
        JsonNode actual = Programs.outputs(trial.harness(), NullNode.instance).get(0);
        for (int i = 0; i < INPUTS; i++) {
            if (!canonical(actual.get(i)).equals(canonical(expected.get(i)))) {
                differences.add(Json.parse(trial.inputs()).get(i) + " | " + trial.program() + "\n    jq:     "
                        + Json.shorten(expected.get(i), 300) + "\n    Remold: " + Json.shorten(actual.get(i), 300));
                return;
            }
        }
    }

    /** Numbers count by their double: Remold has no negative zero, and keeps integers exact where jq rounds them. */
    private static String canonical(JsonNode value) {
        return Json.write(Trees.mapNumbers(value, number -> new DoubleNode(number.doubleValue() + 0.0)));
    }
}
