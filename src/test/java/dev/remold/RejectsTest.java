package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.remold.io.Limits;
import dev.remold.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectsTest {
    @TempDir
    Path folder;

    @Test
    void eachLineIsWrittenOrRejectedAtAnyBatchSizeAndThreadCount() throws IOException {
        CollectionTransformation rules = CollectionTransformation.builder()
                .post(MokshaTransformation.create().jq("map(.n + 0)"))
                .build();
        Random random = new Random(4);
        for (int round = 0; round < 150; round++) {
            StringBuilder input = new StringBuilder();
            StringBuilder written = new StringBuilder();
            List<String> rejected = new ArrayList<>();
            for (int n = 1; n <= 40; n++) {
                String line = "{\"a\":[{\"b\":\"x\\n\"},true],\"n\":" + n + "}";
                int fate = random.nextInt(6);
                line = fate == 0
                        ? line.substring(0, 1 + random.nextInt(line.length() - 1))
                        : fate == 1 ? "{\"n\":{}}" : line;
                input.append(line).append('\n');
                if (fate < 2) {
                    rejected.add(n + " " + line);
                } else {
                    written.append(n).append('\n');
                }
            }
            RunOptions options = RunOptions.defaults()
                    .threads(1 + random.nextInt(4))
                    .limits(new Limits(100, 1000, 1 + random.nextInt(300)))
                    .rejects(folder.resolve("rejects.jsonl"));

            Summary summary = rules.run(
                    Files.writeString(folder.resolve("in.jsonl"), input), folder.resolve("out.jsonl"), options);

            assertThat(folder.resolve("out.jsonl")).hasContent(written.toString());
            assertThat(Files.readAllLines(folder.resolve("rejects.jsonl")).stream()
                            .map(Json::parse)
                            .map(line ->
                                    line.get("line") + " " + line.get("text").asText()))
                    .containsExactlyElementsOf(rejected);
            assertThat(summary.written() + summary.rejected()).isEqualTo(summary.read());
        }
    }
}
