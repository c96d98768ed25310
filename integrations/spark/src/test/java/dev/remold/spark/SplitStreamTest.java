package dev.remold.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitStreamTest {
    @Test
    void splitsOfEverySizeHoldEachRecordWholeAndOnce(@TempDir Path folder) throws IOException {
        List<String> pieces = List.of(
                "\uFEFF{\"a\":\"}\\n{\"}\r\n\r\n",
                "{\n\"b\":[\n{\"c\":1}\n,\n{\"c\":2}\n]\n}\n",
                "[1]\n2\n{}{}\n",
                "{}");
        String content = String.join("", pieces);
        Storage storage = new Storage(LocalSpark.SESSION);
        var file = storage.path(Files.writeString(folder.resolve("a"), content).toString());
        long length = content.getBytes(UTF_8).length;
        for (long size = 1; size <= length; size++) {
            List<String> found = new ArrayList<>();
            long lines = 0;
            for (long start = 0; start < length; start += size) {
                long end = start + size < length ? start + size : Long.MAX_VALUE;
                try (SplitStream in = new SplitStream(storage.of(file).open(file), start, end)) {
                    found.add(new String(in.readAllBytes(), UTF_8));
                    lines += in.lines();
                }
            }
            assertThat(String.join("", found)).isEqualTo(content);
            assertThat(lines).isEqualTo(content.lines().count() - 1);
            assertThat(pieces).allMatch(piece -> found.stream().anyMatch(split -> split.contains(piece)));
            if (size == 1) {
                assertThat(found).containsAll(pieces);
            }
        }
    }
}
