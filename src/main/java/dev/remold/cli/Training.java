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
    private static final String TABLE_RULES = """
            meta: {type: tikray-collection, version: 1}
            pre:
              rules:
              - {type: columns, columns: [{name: a, datatype: int}, {name: b, datatype: str, transform: v.upper()}]}
              - {type: validate, schema: {type: object, required: [a], properties: {a: {type: integer}}}}
              - {type: jsonpath, expression: "$[?(@.a > 0 && @.b == 'X')]"}
            """;
    private static final String PLAYBOOK = """
            name: training
            outdir: out
            inputs:
              rows: {table: {path: in.csv, sep: ","}}
            pipelines:
              kept:
              - from: rows
              - filter: {field: b, match: x}
              - project: {mapping: {c: "{{row.a}}"}}
              - objectValidate: {schema: schema.yaml, title: Row}
              - emit: {name: row}
              - tableWrite: {output: rows.tsv, columns: [c]}
            """;
    private static final String SCHEMA = "{title: Row, type: object, required: [c], properties: {c: {type: string}}}";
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
        run(
                Files.writeString(folder.resolve("table.yaml"), TABLE_RULES),
                Files.writeString(folder.resolve("in.csv"), "a,b\n1,x\n2,y\n3,z\n"),
                folder.resolve("out.csv").toString());
        Files.writeString(folder.resolve("schema.yaml"), SCHEMA);
        run("run", Files.writeString(folder.resolve("playbook.yaml"), PLAYBOOK).toString());
    }

    private static void run(Path rules, Path input, String output) {
        run("-t", rules.toString(), "-i", input.toString(), "-o", output);
    }

    private static void run(String... args) {
        if (Main.run(args, Console.ofProcess()) != Main.SUCCESS) {
            throw new IllegalStateException("the training run failed");
        }
    }
}
