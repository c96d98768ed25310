package dev.remold.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Does what typical runs do, so that the launcher can see which classes are worth storing for a quick start. */
public final class Training {
    private static final String RULES = """
            meta: {type: tikray-collection, version: 1}
            pre:
              rules:
              - {type: jmes, expression: "[?a != null && !contains(tags, 'x') && length(tags) > `0`]"}
            bucket:
              names: {rules: [{old: a, new: b}]}
              values:
                rules:
                - {pointer: /b, transformer: builtins.int}
                - {pointer: /price/net, transformer: builtins.float}
                - {pointer: /day, transformer: to_datetime}
            post:
              rules:
              - type: jq
                expression: |
                  map(select(.b > 0 and .b < 9 and .b != 2) | del(.none) | .price.net |= (. * 3 / 2 + 1 - 1) | .tags[]? |= tostring | prune_null)
                  | .[] |= with_entries(.key |= ascii_downcase) | sort_by(.b)
            """;
    private static final String RECORD =
            "{\"a\":\"1\",\"tags\":[2],\"price\":{\"net\":\"2.5\"},\"day\":\"2020-01-31\"}";

    private Training() {}

    /** Leaves a few small files in the folder that the argument names. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        Path rules = Files.writeString(folder.resolve("rules.yaml"), RULES);
        run(rules, Files.writeString(folder.resolve("in.json"), "[" + RECORD + "]"), "-");
        run(
                rules,
                Files.writeString(folder.resolve("in.jsonl"), RECORD + "\n" + RECORD),
                folder.resolve("out.jsonl").toString());
    }

    private static void run(Path rules, Path input, String output) {
        if (Main.run(new String[] {"-t", rules.toString(), "-i", input.toString(), "-o", output}, Console.ofProcess())
                != Main.SUCCESS) {
            throw new IllegalStateException("the training run failed");
        }
    }
}
