package dev.remold.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A record must scan alike whether or not its shape is known. */
class ShapeScannerTest {
    private static final Pattern SCALAR =
            Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"(\\s*:)?|[-0-9][-+.eE0-9]*|true|false|null");
    private static final List<String> DAMAGE =
            List.of("{", "}", "[", "]", ",", ":", "\"", "\\", " ", "\n", "0", "-", ".", "e", "");
    private static final String[][] PATHS = {{"a"}, {"b"}, {"a", "b"}, {"id"}, {"id", "a"}};

    /** The same record with some of its scalars changed, a few of them to containers. */
    private static String vary(String record, RandomJson json, Random random) {
        return SCALAR.matcher(record)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) != null || random.nextBoolean()
                                ? found.group()
                                : json.value(random.nextInt(12) / 11)));
    }

    private static String outcome(JsonScanner scanner, IntSupplier scan) {
        int newlines = scanner.newlines();
        try {
            int handle = scan.getAsInt();
            JsonNode record = scanner.node(handle);
            return Stream.of(
                            scanner.start(handle),
                            scanner.end(handle),
                            scanner.newlines() - newlines,
                            Json.write(record),
                            Json.writePretty(Trees.detach(record)),
                            record.valueStream().map(Json::write).toList(),
                            Stream.of(PATHS)
                                    .map(path -> Members.at(record, path))
                                    .toList())
                    .toList()
                    .toString();
        } catch (SyntaxFault fault) {
            return "fault at " + fault.position();
        }
    }

    @Property(seed = "1", tries = 600)
    void givesWhatTheLongWayGives(@ForAll Random random, @ForAll boolean spaced) {
        RandomJson json = new RandomJson(random, spaced);
        List<String> models = Stream.generate(() -> json.object(3))
                .limit(1 + random.nextInt(3))
                .toList();
        JsonScanner learning = new JsonScanner(1000, true);
        for (int i = 0; i < 40; i++) {
            StringBuilder text = new StringBuilder(vary(models.get(random.nextInt(models.size())), json, random));
            if (random.nextInt(4) == 0) {
                int at = random.nextInt(text.length());
                text.replace(
                        at,
                        random.nextInt(6) == 0 ? text.length() : at + random.nextInt(2),
                        DAMAGE.get(random.nextInt(DAMAGE.size())));
            }
            byte[] bytes = text.toString().getBytes(UTF_8);
            byte[] padded = Arrays.copyOf(bytes, bytes.length + JsonScanner.PADDING);
            JsonScanner fresh = new JsonScanner(1000, true);
            fresh.reset(padded);
            learning.reset(padded);

            assertThat(outcome(learning, () -> learning.scanRecord(0, 0)))
                    .as(text.toString())
                    .isEqualTo(outcome(fresh, () -> fresh.scan(0, 0)));
        }
    }

    private static List<Boolean> known(JsonScanner scanner, List<String> records) {
        byte[] bytes = String.join("", records).getBytes(UTF_8);
        scanner.reset(Arrays.copyOf(bytes, bytes.length + JsonScanner.PADDING));
        List<Boolean> known = new ArrayList<>();
        for (int at = 0; at < bytes.length; ) {
            int handle = scanner.scanRecord(at, 0);
            known.add(((LazyObject) scanner.node(handle)).shape != null);
            at = scanner.end(handle);
        }
        return known;
    }

    @Test
    void knowsEachShapeFromItsSecondRecordOn() {
        List<String> records = List.of(
                "{\"a\":1}", "{\"a\":{\"b\":1}}", "{\"a\":\"x\"}", "{\"a\":[]}", "{\"a\":{\"b\":null}}", "{\"a\":[]}");

        assertThat(known(new JsonScanner(1000, true), records)).containsExactly(false, false, true, false, true, true);
    }

    @Test
    void givesUpOnUnlikeRecordsAndTriesAgainLater() {
        JsonScanner scanner = new JsonScanner(1000, true);
        List<String> unlike =
                IntStream.range(0, 100).mapToObj(i -> "{\"k" + i + "\":1}").toList();
        List<String> alike = List.of("{\"k0\":1}", "{\"k0\":2}");

        assertThat(known(scanner, Stream.concat(unlike.stream(), alike.stream()).toList()))
                .containsOnly(false);
        assertThat(known(scanner, alike)).containsExactly(false, true);
    }
}
