package dev.remold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.InputFile;
import dev.remold.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Playbooks on the command line, and the faults of Sifter that they do not have. */
@Timeout(120)
class PlaybookCommandTest {
    private static final String COPY = "outputs: {o: {json: {from: in, path: o.json}}}\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private Path playbook(String yaml) throws IOException {
        return write("p.yaml", "name: p\noutdir: out\n" + yaml);
    }

    private Command run(String yaml, Object... flags) throws IOException {
        return Command.run(Stream.concat(Stream.of("run", playbook(yaml)), Stream.of(flags))
                .toArray());
    }

    /** Runs steps on embedded records into o.json. */
    private Command steps(String records, String steps, Object... flags) throws IOException {
        return run(
                "inputs: {src: {embedded: " + records + "}}\npipelines: {in: [{from: src}, " + steps + "]}\n" + COPY,
                flags);
    }

    private Command input(String driver, Object... flags) throws IOException {
        return run("inputs: {in: " + driver + "}\n" + COPY, flags);
    }

    /** With single quotes for double ones. */
    private List<String> lines(String name) throws IOException {
        try (InputStream in = InputFile.open(folder.resolve("out").resolve(name), bytes -> {})) {
            return new String(in.readAllBytes(), UTF_8)
                    .replace('"', '\'')
                    .lines()
                    .toList();
        }
    }

    private void assertGives(Command command, int status, String... records) throws IOException {
        assertThat(command.status()).as(command.err()).isEqualTo(status);
        assertThat(lines("o.json")).containsExactly(records);
    }

    private void assertFails(Command command, String... fragments) {
        assertThat(command.err()).contains(fragments).doesNotContain("Exception");
        assertThat(command.status()).isEqualTo(Main.FAILURE);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void reportsAllMistakesWithTheirPlaces() throws IOException {
        assertFails(
                run("""
                inputs:
                  in: {tableLoad: {input: a.tsv, seperator: ","}}
                  grip: {gripperLoad: {host: h}}
                pipelines:
                  a: [{from: b}]
                  b: [{from: c}]
                  c: [{from: a}, {regexReplace: {field: f, regex: "(", replace: ""}}]
                  d: [{from: inn}, {dropNull: {}, debug: {}}]
                  e: [{projct: {}}]
                  f: [{from: in}, {lookup: {pipeline: {from: f, key: k, value: v}, replace: k}}]
                """),
                "unknown key \"seperator\"",
                "line 4, column 34",
                "GRIP",
                "a needs b needs c needs a",
                "pipelines.c[1].regexReplace.regex",
                "did you mean \"in\"?",
                "two steps",
                "did you mean \"project\"?",
                "f needs f");
    }

    @Test
    void takesKeywordsInAnyCaseAndScalarsAsText() throws IOException {
        write("d/a.tsv", "k\tv\n9606\ttrue\n9606\tno\n1\ttrue\n");
        assertGives(run("""
                Class: Playbook
                memMB: 100
                Inputs:
                  src: {description: d, GLOB: {input: "d/*.tsv", storeFileName: f, parallelize: True, tableload: {}}}
                pipelines:
                  in:
                    - From: src
                    - {docs: d, Filter: {field: k, match: 9606, check: }}
                    - filter: {field: v, match: True}
                """ + COPY), 0, "{'k':'9606','v':'true','f':'a.tsv'}");
    }

    @Test
    void givesEveryParameterToEveryTemplate() throws IOException {
        Path data = write("a b/in.json", "{}\n");
        String yaml = """
                config: {dir: "%s", file: in, text: 1.50}
                params: {need: {type: string}, list: x}
                inputs: {src: {json: {path: "{{config.dir}}/{{params.file}}.json"}}}
                pipelines: {in: [{from: src}, {project: {mapping: {v: "{{params.text}} {{config.list}}"}}}]}
                outputs: {o: {json: {from: in, path: "{{params.need}}.json"}}}
                """.formatted(data.getParent());
        assertFails(run(yaml), "\"need\" has no value", "-p need=VALUE");
        assertFails(run(yaml, "-p", "need=o,lisst=y"), "did you mean \"list\"?");
        assertFails(input("{json: {path: '{{config.nope}}'}}"), "nope");
        assertFails(input("{json: {path: nope.json}}"), "there is no file");
        assertThat(Command.run("check", playbook(yaml)).status()).isZero();
        assertGives(
                run(yaml, "-f", write("v.yaml", "need: z\nlist: y"), "-p", "list=a,b,need=o"), 0, "{'v':'1.50 a,b'}");
    }

    @Test
    void losesNoInputSilently() throws IOException {
        write("bad.json", "{\"id\":9007199254740993}\n{oops\n[]\n");
        write("bad.xml", "<a><b>1</b><b>");
        write("g/a.json.gz", "not gzip");
        assertFails(input("{json: {path: bad.json}}"), "bad.json, line 2", "--rejects");
        assertFails(input("{xml: {path: bad.xml, level: 1}}"), "bad.xml");
        assertFails(input("{glob: {path: g/*, json: {}}}"), "a.json.gz");
        assertGives(
                input("{json: {path: bad.json}}", "--rejects", folder.resolve("out/r.jsonl")),
                3,
                "{'id':9007199254740993}");
        assertThat(lines("r.jsonl")).hasSize(2);
        assertThat(input("{glob: {path: none/*, json: {}}}").err()).contains("no file matches");
    }

    @Test
    void readsWhatSifterMisreads() throws IOException {
        write("m.xml", "<a>one<b/>two</a>");
        write("d.sql", "CREATE TABLE t (a int, b int);\nINSERT INTO t (b, a) VALUES (1,2);\n");
        write("t.tsv", "skip\ngene\ts1\ts1\nEGFR\t5\t3\n");
        Files.copy(Path.of("rules-examples/playbook-g2/data/visits.avro"), folder.resolve("v.avro"));
        input("{xml: {path: m.xml}}");
        assertThat(lines("o.json").get(0)).contains("one", "two");
        assertGives(input("{sqldump: {path: d.sql}}"), 0, "{'table':'t','data':{'b':'1','a':'2'}}");
        assertGives(
                input("{transpose: {path: t.tsv, rowSkip: 1, useTable: 2}}"),
                0,
                "{'gene':'s1','EGFR':'5'}",
                "{'gene':'s1','EGFR':'3'}");
        assertGives(
                input("{glob: {path: '*.avro', avroLoad: {}}}"),
                0,
                "{'page':'/tea','referrer':{'string':'search'}}",
                "{'page':'/cups','referrer':null}");
    }

    @Test
    void setsDoubtfulRowsAside() throws IOException {
        write(
                "t.tsv",
                "\uFEFFtitle\r\n# a\"b\tc\r\nx\tx\r\n\r\n 1\r\n1\t2\t3\r\n5\" nail\t\"a \"b\" c\"\r\n#1\t2\r\n# end");
        assertGives(input("{table: {path: t.tsv, rowSkip: 1}}"), 3, "{'x':' 1','x_1':''}");
        assertThat(lines("p.rejects.jsonl")).hasSize(3).first().asString().contains("'line':6", "3 cells");
        assertGives(input("{table: {path: t.tsv, rowSkip: 1, extraColumns: x}}"), 3, "{'x':' 1','x_1':''}");
        assertThat(lines("p.rejects.jsonl")).first().asString().contains("would replace the column");
        assertGives(
                input("{table: {path: t.tsv, rowSkip: 1, extraColumns: more, lazyQuotes: true, comment: '#'}}"),
                0,
                "{'x':' 1','x_1':''}",
                "{'x':'1','x_1':'2','more':['3']}",
                "{'x':'5\\' nail','x_1':'a \\'b\\' c'}");
        assertThat(folder.resolve("out/p.rejects.jsonl")).doesNotExist();
        write("c.csv", "a,b\n1,2\n");
        assertThat(input("{table: {path: c.csv}}").err()).contains("set sep");
        write("u.tsv", "#a\tb\n\"Big\" one\t\"2\"\n3\t4\n");
        assertGives(
                input("{table: {path: u.tsv, columns: [a, b], lazyQuotes: true}}"),
                0,
                "{'a':'\\'Big\\' one','b':'2'}",
                "{'a':'3','b':'4'}");
    }

    @Test
    void stopsAtBadCode() throws IOException {
        assertFails(steps("[]", "{map: {method: f, gpython: 'def f(:'}}"), "gpython");
        assertFails(steps("[]", "{map: {method: g, gpython: 'def f(r): return r'}}"), "\"g\"");
        assertFails(steps("[]", "{map: {method: f, gpython: {$ref: none.py}}}"), "none.py");
        assertFails(steps("[{}]", "{map: {method: f, gpython: 'def f(r): return r[1]'}}"), "KeyError", "step 2 (map)");
        assertFails(steps("[{}]", "{map: {method: f, gpython: 'def f(r): return 1'}}"), "step 2 (map)");
        assertFails(steps("[{}]", "{flatMap: {method: f, gpython: 'def f(r): yield r; yield r[1]'}}"), "KeyError");
        assertFails(steps("[{}]", "{map: {method: f, gpython: 'def f(r): return dict(n=float(\"nan\"))'}}"), "step 2");
        assertGives(
                steps("[{}]", "{map: {method: f, gpython: 'def f(r): return dict(z=2**70, a=\"%d\" % 2.5)'}}"),
                0,
                "{'z':1180591620717411303424,'a':'2'}");
    }

    @Test
    void keepsWhatSiftersStepsLose() throws IOException {
        assertFails(steps("[{}]", "{accumulate: {field: k, dest: all}}"), "step 2 (accumulate)");
        assertFails(steps("[]", "{fieldType: {a: number}}"), "one of int");
        assertFails(steps("[]", "{project: {mapping: {a: '{{row.a'}}}"), "mapping.a");
        write("t.tsv", "k\tv\n1\t2\n");
        assertFails(steps("[{a: x}]", "{lookup: {tsv: {input: t.tsv, key: kk, value: v}, replace: a}}"), "kk");
        assertGives(steps("[]", "{accumulate: {field: k, dest: all}}"), 0);
        assertGives(steps("[{a: [x, 1]}]", "{lookup: {table: {x: z}, replace: a}}"), 0, "{'a':['z',1]}");
        assertGives(steps("[{a: 'a=b=c;'}]", "{fieldParse: {field: a}}"), 0, "{'a':{'a':'b=c'}}");
        write("i.json", "{\"c\":\"1\",\"s\":5,\"e\":5}\n".repeat(2));
        assertGives(
                steps(
                        "[{c: '1', s: 5, e: 5}]",
                        "{intervalIntersect: {json: {input: i.json, match: c, start: s, end: e},"
                                + " match: c, start: s, end: e, field: f}}, {clean: {fields: [f]}}"),
                0,
                "{'f':[{'c':'1','s':5,'e':5},{'c':'1','s':5,'e':5}]}");
    }

    @Test
    void setsInvalidRecordsAsideAndCountsPrunedFields() throws IOException {
        write("s/a.yaml", "title: A\nproperties: {n: {type: integer}}");
        Path report = folder.resolve("report.json");
        Command command = steps(
                "[{all: [{n: '1', junk: 0}, {n: x}, {n: '2', junk: 0}]}]",
                "{fieldProcess: {field: all}}, {fieldType: {n: int}}, {objectValidate: {schema: s, title: A}}",
                "--report",
                report);
        assertGives(command, 3, "{'n':1}", "{'n':2}");
        assertThat(command.err()).contains("junk", "p.rejects.jsonl", "for instance");
        assertThat(lines("p.rejects.jsonl")).hasSize(2).first().asString().contains("step 3 (fieldType)", "\\'x\\'");
        assertThat(Json.parse(Files.readString(report)).path("written").asInt()).isEqualTo(2);
        assertThat(steps("[{n: x}]", "{fieldType: {n: int}}", "--max-rejects", "0")
                        .status())
                .isEqualTo(Main.FAILURE);
        assertThat(lines("o.json")).hasSize(2);
    }

    @Test
    void branchesDoNotSeeEachOther() throws IOException {
        assertGives(run("""
                inputs: {in: {embedded: [{a: "x,y", o: {}}]}}
                pipelines:
                  other:
                    - from: in
                    - split: {field: a, sep: ","}
                    - hash: {field: h, value: v}
                    - project: {mapping: {$.o.k: v}}
                    - fieldProcess: {field: o, mapping: {m: v}}
                """ + COPY), 0, "{'a':'x,y','o':{}}");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void startsProgramsOnlyWhenAllowed() throws IOException {
        assertFails(input("{plugin: {commandLine: touch ran}}"), "`touch ran`", "--allow-exec");
        assertThat(folder.resolve("ran")).doesNotExist();
        assertFails(input("{plugin: {commandLine: ./none}}", "--allow-exec"), "cannot start `./none`");
        assertFails(steps("[{}]", "{plugin: {commandLine: \"sh -c 'cat; exit 4'\"}}", "--allow-exec"), "exit code 4");
        assertFails(input("{plugin: {commandLine: echo oops}}", "--allow-exec"), "`echo oops`, line 1");
        write("a b.json", "{\"a\":\"$HOME\"}\n".repeat(50_000));
        assertGives(run("""
                config: {f: a b.json, n: 1}
                inputs: {src: {plugin: {commandLine: "cat {{ config.f }}"}}}
                pipelines: {in: [{from: src}, {plugin: cat}, {plugin: {commandLine: "head -n {{config.n}}"}}]}
                """ + COPY, "--allow-exec"), 0, "{'a':'$HOME'}");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void keepsFilesInsideOutdir() throws IOException {
        String emit = "{emit: {name: '{{row.k}}'}}";
        assertFails(steps("[{k: ok}, {k: /../../x}]", emit), "not the name of a file inside", "record 2");
        assertFails(steps("[{k: ../../x}]", "{emit: {name: '{{row.k}}', useName: true}}"), "not the name of a file");
        assertFails(steps("[]", "{tableWrite: {output: ../x.tsv, columns: [a]}}"), "inside outdir");
        Files.createDirectories(folder.resolve("out"));
        Files.createSymbolicLink(folder.resolve("out/p.in.up"), folder);
        assertThat(steps("[{k: up/x}]", emit).status()).isEqualTo(Main.FAILURE);
        assertThat(folder.resolve("x.json.gz")).doesNotExist();
    }

    @Test
    void namesAndSharesFiles() throws IOException {
        String yaml = """
                inputs: {in: {embedded: [{k: a, t: ' x"', n: null}, {k: b, t: [1]}, {k: a}]}}
                pipelines:
                  one: [{from: in}, {emit: {name: "{{row.k}}"}}, {emit: {name: x.all, useName: true}}]
                  two:
                    - from: in
                    - filter: {field: k, match: b}
                    - emit: {name: all, useName: true}
                    - filter: {field: none}
                    - emit: {name: empty}
                  three: [{from: in}, {tableWrite: {output: sub/t.tsv.gz, columns: [t, n], header: "#v1"}}]
                """;
        assertThat(run(yaml).status()).isZero();
        assertThat(lines("p.one.a.json.gz")).hasSize(2);
        assertThat(lines("all.json.gz")).hasSize(4).last().isEqualTo("{'k':'b','t':[1]}");
        assertThat(lines("p.two.empty.json.gz")).isEmpty();
        assertThat(lines("sub/t.tsv.gz")).containsExactly("#v1", "t\tn", "' x'''\tnull", "[1]\t", "\t");
        JsonNode outputs =
                Json.parse(Command.run("inspect", playbook(yaml)).out()).path("outputs");
        assertThat(outputs.path("two.empty").asText())
                .isEqualTo(folder.resolve("out/p.two.empty.json.gz").toString());
        assertThat(outputs.path("three").path(0).asText()).endsWith("t.tsv.gz");
        assertThat(Command.run("inspect", "--mermaid", playbook(yaml)).out())
                .contains("s0 --> s1[\"one<br>emit, emit\"]");
        assertThat(Command.run("explain", playbook(yaml)).out()).contains("step 2 (filter)", "streams on all threads");
    }

    @Test
    void writesNothingWhenAnOutputDoesNotOpen() throws IOException {
        write("out/o.json", "old");
        write("out/blocked", "");
        Command command = run("""
                inputs: {in: {embedded: [{}]}}
                outputs: {o: {json: {from: in, path: o.json}}, p: {json: {from: in, path: blocked/p.json}}}
                """);
        assertGives(command, 1, "old");
        assertThat(folder.resolve("out").toFile().list()).hasSize(2);
    }

    @Test
    void fixesEdges() throws IOException {
        write("s/a.yaml", """
                title: A
                links:
                  - {rel: to, href: x, templatePointers: {id: /to/-/ref}, targetHints: {regex_match: [B/*]}}
                properties: {id: {type: string}, to: {type: array}}
                """);
        assertGives(
                steps(
                        "[{id: a, to: [{ref: B/1}, {ref: C/2}, {}]}, {}]",
                        "{graphBuild: {schema: s, title: A, flat: true,"
                                + " EdgeFix: {method: f, gpython: 'def f(e): return dict(e, w=1)'}}}"),
                3);
        assertThat(lines("p.in.vertex.json.gz")).containsExactly("{'id':'a','_id':'a','_label':'A'}");
        assertThat(lines("p.in.edge.json.gz")).containsExactly("{'_from':'a','_to':'1','_label':'to','w':1}");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void runsTheExampleWithPrograms() throws IOException {
        Command command = Command.run(
                "run",
                "rules-examples/playbook-programs/terms.yaml",
                "--allow-exec",
                "--outdir",
                folder.resolve("out"));
        assertThat(command.status()).as(command.err()).isZero();
        assertThat(lines("terms.transform.term.json.gz"))
                .hasSize(2)
                .last()
                .isEqualTo("{'id':'EX:0002','name':'cell growth','definition':'The growth of one cell.',"
                        + "'parents':['EX:0001']}");
    }

    @Test
    void readsAPlaybookFromStandardInputUpToALimit() throws IOException {
        String yaml = "inputs: {in: {embedded: [{a: 1}, {a: 2}]}}\n" + COPY;
        assertGives(Command.pipe(yaml, "run", "-", "--limit", "1", "--outdir", folder.resolve("out")), 0, "{'a':1}");
    }
}
