package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.remold.spi.DataException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Neighbouring rules that edit fields share one patch of a record. That must change nothing. */
class FieldEditsTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "0", "d e");
    private static final List<String> SCALARS =
            List.of("1", "\"2\"", "\"3.50\"", "4.0", "\"x\"", "null", "\"\"", "[5,{\"a\":6}]");
    private static final List<String> CONVERTERS = List.of(
            "builtins.str",
            "builtins.int, on_error: keep",
            "builtins.float, on_error: set_null",
            "builtins.len, on_error: keep",
            "builtins.str",
            "builtins.float");
    private static final List<String> UPDATES = List.of(
            ".[] |= (P |= tostring)",
            "map(P = [1])",
            ".[]P //= 7",
            ".[] |= (P += 1)",
            "map(P |= numbers)",
            "map(P = nan) | map(P |= isnan)",
            "map(P |= {a: ., b: infinite})",
            "map(del(P))",
            "map(del(P, P))",
            ".[] |= (P |= tostring | del(P) | P |= [.])",
            "map((P, P) |= length)",
            "map(P = 1 | P |= strings)",
            "del(.[]P, .[]P)");

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String some(Random random, int most, String separator, Supplier<String> each) {
        return Stream.generate(each).limit(random.nextInt(most + 1)).collect(Collectors.joining(separator));
    }

    /** With {@code _} wherever white space may stand. */
    private static String object(Random random, int depth) {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        return names.stream()
                .limit(random.nextInt(8))
                .map(name -> "\"" + name + "\":"
                        + (depth > 0 && random.nextInt(3) == 0 ? object(random, depth - 1) : pick(random, SCALARS)))
                .collect(Collectors.joining(",", "{_", "}"));
    }

    private static String path(Random random, String before, String after) {
        return before + pick(random, NAMES) + after + (random.nextInt(3) == 0 ? path(random, before, after) : "");
    }

    private static String outcome(CollectionTransformation rules, String lines, Format to) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            Summary summary = rules.run(
                    Source.of(new ByteArrayInputStream(lines.getBytes(UTF_8)), "in"),
                    Target.of(out, "out"),
                    RunOptions.defaults().from(Format.JSONL).to(to));
            return out.toString(UTF_8) + summary.rules();
        } catch (DataException e) {
            return e.getMessage();
        }
    }

    @Property(seed = "1", tries = 1500)
    void patchedAndOpenedRecordsGiveTheSameResultsCountsAndErrors(@ForAll Random random) {
        String yaml = "bucket:\n  names: {rules: ["
                + some(
                        random,
                        3,
                        ", ",
                        () -> "{old: '" + pick(random, NAMES) + "', new: '"
                                + pick(random, List.of("a", "b", "y", "z", "\"q\"")) + "'}")
                + "]}\n  values: {rules: ["
                + some(
                        random,
                        4,
                        ", ",
                        () -> "{pointer: '" + (random.nextInt(4) == 0 ? "/z" : path(random, "/", ""))
                                + "', transformer: " + pick(random, CONVERTERS) + "}")
                + "]}\n  expressions: {rules: ["
                + some(
                        random,
                        1,
                        "",
                        () -> "{type: jq, expression: '.a |= [.] | del(" + path(random, ".\"", "\"") + ")'}")
                + "]}\npost: {rules: ["
                + some(
                        random,
                        2,
                        ", ",
                        () -> "{type: jq, expression: '"
                                + Pattern.compile("P")
                                        .matcher(pick(random, UPDATES))
                                        .replaceAll(found -> path(random, ".\"", "\""))
                                + "'}")
                + "]}";
        String lines = (some(random, 2, "\n", () -> object(random, 2)) + "\n").repeat(2);
        Format to = random.nextInt(4) == 0 ? Format.CSV : Format.JSONL;

        // An identity before the edits opens each record, and only a scanned one is patched.
        String opening = "pre: {rules: [{type: jq, expression: 'map(with_entries(.))'}]}\n";
        String expected = outcome(CollectionTransformation.fromYaml(opening + yaml), lines.replace("_", ""), to);
        CollectionTransformation rules =
                CollectionTransformation.fromYaml(opening.replace("with_entries(.)", ".") + yaml);

        assertThat(outcome(rules, lines.replace("_", ""), to))
                .as(yaml + "\n" + lines)
                .isEqualTo(expected);
        assertThat(outcome(rules, lines.replace("_", " "), to))
                .as(yaml + "\n" + lines)
                .isEqualTo(expected);
    }

    @Test
    void moreFieldsThanOnePatchHoldsAreAllEdited() {
        FieldRenamer names = FieldRenamer.create();
        for (int i = 0; i < 100; i++) {
            names = names.add("old" + i, "new" + i);
        }
        String record = IntStream.range(0, 100)
                .mapToObj(i -> "\"old" + i + "\":" + i)
                .collect(Collectors.joining(",", "{", "}"));

        assertThat(BucketTransformation.builder().names(names).build().applyToJson(record.getBytes(UTF_8)))
                .asString(UTF_8)
                .isEqualTo(record.replace("old", "new"));
    }

    @Test
    void aRuleThatAPatchCannotFinishStartsAgainFromItsInput() {
        CollectionTransformation rules = CollectionTransformation.fromYaml("""
                bucket: {names: {rules: [{old: x, new: a}]}}
                post: {rules: [{type: jq, expression: 'map(.a += 1 | .b |= strings)'}]}
                """);

        assertThat(rules.applyToJson("[{\"x\":1,\"b\":2},{\"x\":1,\"b\":\"2\"}]"))
                .isEqualTo("[{\"a\":2},{\"a\":2,\"b\":\"2\"}]");
    }
}
