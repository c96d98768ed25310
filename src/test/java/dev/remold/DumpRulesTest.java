package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.sun.net.httpserver.HttpServer;
import dev.remold.json.Json;
import dev.remold.json.Ordering;
import dev.remold.json.Trees;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules that dumps need. Each case also runs after its rules were saved and loaded again. */
class DumpRulesTest {
    private static String run(String yaml, String record) {
        CollectionTransformation rules = CollectionTransformation.fromYaml(yaml);
        CollectionTransformation reloaded = CollectionTransformation.fromYaml(rules.toYaml());
        assertThat(reloaded).isEqualTo(rules).isEqualTo(CollectionTransformation.fromJson(rules.toJson()));
        String result = reloaded.applyToJson("[" + record + "]");
        JsonNode fromTree = rules.apply(Trees.plain(Json.parse("[" + record + "]")));
        assertThat(Ordering.equal(fromTree, Json.parse(result)))
                .as("%s from a plain tree", fromTree)
                .isTrue();
        return result.substring(1, result.length() - 1);
    }

    /** An expectation that starts with {@code data:} or {@code rule:} is part of that kind of message. */
    private static void check(String yaml, String record, String expected) {
        if (expected.startsWith("data: ") || expected.startsWith("rule: ")) {
            assertThatThrownBy(() -> run(yaml, record))
                    .isInstanceOf(expected.startsWith("data") ? DataException.class : RuleException.class)
                    .hasMessageContaining(expected.substring(6));
        } else {
            assertThat(run(yaml, record)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {"$oid":"55f14312c7447c3da7051b26"} => "55f14312c7447c3da7051b26"
            {"a":[1.50,{"b":{"$numberInt":"-7"}}],"c":{}} => {"a":[1.50,{"b":-7}],"c":{}}
            {"$numberLong":"-9223372036854775808"} => -9223372036854775808
            {"$numberLong":5} => 5
            [{"$numberDouble":"1"},{"$numberDouble":"-0.0"},{"$numberDouble":"-Infinity"}] => [1.0,-0.0,"-Infinity"]
            {"$numberDecimal":"1234567890123456789012345678901.230"} => 1234567890123456789012345678901.230
            [{"$numberDecimal":"1E+6144"},{"$numberDecimal":"NaN"}] => [1e6144,"NaN"]
            {"$date":{"$numberLong":"-1"}} => "1969-12-31T23:59:59.999Z"
            {"$date":"2021-11-09T08:05:03Z"} => "2021-11-09T08:05:03.000Z"
            {"$date":"2021-11-09T08:05:03.5Z"} => "2021-11-09T08:05:03.500Z"
            {"$date":"2021-11-09T08:05:03.120-0500"} => "2021-11-09T13:05:03.120Z"
            {"$date":"2021-11-09T08:05:03.123456789Z"} => "2021-11-09T08:05:03.123456789Z"
            {"$date":{"$numberLong":"9223372036854775807"}} => "+292278994-08-17T07:12:55.807Z"
            {"$date":"0000-01-01T00:00:00Z"} => "0000-01-01T00:00:00.000Z"
            {"$binary":{"base64":"AQI=","subType":"0"}} => "AQI="
            {"$type":"04","$binary":"c//SZESzTGmQ6OfR38A11A=="} => "73ffd264-44b3-4c69-90e8-e7d1dfc035d4"
            {"$uuid":"73FFD264-44b3-4c69-90e8-e7d1dfc035d4"} => "73ffd264-44b3-4c69-90e8-e7d1dfc035d4"
            {"$binary":{"subType":"8A","base64":"AQI="}} => {"base64":"AQI=","subType":"8a"}
            [{"$timestamp":{"i":1,"t":2}},{"$timestamp":"8589934593"}] => [{"t":2,"i":1},{"t":2,"i":1}]
            {"$regularExpression":{"pattern":"a","options":"i"}} => {"pattern":"a","options":"i"}
            {"$options":"i","$regex":"a"} => {"pattern":"a","options":"i"}
            {"$code":"f()","$scope":{"x":{"$numberInt":"1"}}} => {"code":"f()","scope":{"x":1}}
            [{"$code":"f"},{"$symbol":"s"},{"$undefined":true},{"$minKey":1},{"$maxKey":1}] => ["f","s",null,"MinKey","MaxKey"]
            {"$dbPointer":{"$ref":"c","$id":{"$numberInt":"1"}}} => {"$ref":"c","$id":1}
            [{"$oid":"x","more":1},{"$regex":"a"},{"$type":"string"}] => [{"$oid":"x","more":1},{"$regex":"a"},{"$type":"string"}]
            {"a":[{"$numberLong":"1.5"}]} => data: /a/0
            {"$date":"2021-02-30T00:00:00.000Z"} => data: an ISO date
            {"$oid":{"a":1}} => data: 24 hex digits
            {"$timestamp":{"t":1,"i":2,"x":3}} => data: t and i
            """)
    void mongo(String record, String expected) {
        check("pre: {rules: [{type: mongo}]}", record, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            type: flatten => {"a":{"b":{"c":1.0},"d":{},"e":[{"f":1}]},"g":null} => {"a_b_c":1.0,"a_d":{},"a_e":[{"f":1}],"g":null}
            type: flatten, separator: ., arrays: index => {"a":[{"b":1},[]]} => {"a.0.b":1,"a.1":[]}
            type: flatten, max_depth: 1 => {"a":{"b":{"c":1}}} => {"a_b":{"c":1}}
            type: flatten => {"a":{"b":1},"a_b":1} => data: /a/b and /a_b would both become "a_b"
            type: flatten => [1] => data: expected an object
            type: validate, schema: {type: object, required: [a], x-note: 1} => {"a":1.50} => {"a":1.50}
            type: validate, schema: {required: [a]} => {} => data: required property 'a'
            type: validate, schema: {properties: {a: {enum: [x, 1]}, b: {const: [1]}}} => {"a":"x","b":[1]} => {"a":"x","b":[1]}
            type: validate, schema: {properties: {a: {format: date}}} => {"a":"2021-02-30"} => data: /a is "2021-02-30"
            type: validate, schema: {maximum: 9007199254740992} => 9007199254740993 => data: maximum
            type: validate, schema: {multipleOf: 0.01} => 19.99 => 19.99
            type: validate, schema: {items: {$ref: '#/$defs/n'}, $defs: {n: {type: number}}} => [1,"2"] => data: /1 is "2"
            type: validate, schema: {$schema: 'http://json-schema.org/draft-07/schema', $id: 'urn:a', if: {minimum: 1}, then: {maximum: 2}} => 3 => data: maximum
            type: validate, schema: {$id: 'urn:a', $anchor: b, if: true, then: true, else: true, contains: true, minContains: 1} => 3 => 3
            type: validate, schema: {properties: {a: {requird: [b]}}} => {} => rule: did you mean "required"?
            type: validate, schema: {type: strng} => {} => rule: schema.type
            type: validate, schema: {format: datetime} => {} => rule: did you mean "date-time"?
            type: validate, schema: {pattern: '('} => {} => rule: bad JSON Schema
            type: validate, schema: {$ref: '#/$defs/none'} => {} => rule: bad JSON Schema
            """)
    void steps(String rule, String record, String expected) {
        check("post: {rules: [{" + rule + "}]}", record, expected);
    }

    @Test
    void aSchemaReadsNeitherFilesNorTheNetwork(@TempDir Path folder) throws IOException {
        AtomicInteger requests = new AtomicInteger();
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.close();
        });
        server.start();
        try {
            String served = "http://127.0.0.1:" + server.getAddress().getPort() + "/s.json";
            String file =
                    Files.writeString(folder.resolve("s.json"), "{}").toUri().toString();
            for (String address : List.of(served, file, "classpath:draft-07/schema")) {
                for (String schema : List.of(
                        "{$ref: '%s'}",
                        "{$schema: '%s'}",
                        "{anyOf: [{items: {$dynamicRef: '%s'}}]}",
                        "{items: {$id: 'urn:x', $schema: '%s'}}")) {
                    check(
                            "pre: {rules: [{type: validate, schema: " + schema.replace("%s", address) + "}]}",
                            "[1]",
                            "rule: JSON Schema");
                }
            }
        } finally {
            server.stop(0);
        }
        assertThat(requests).hasValue(0);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            old: /a/b, new: '*' => {"a":{"b":1},"/a/b":2} => {"a":{"b":1},"*":2}
            old: null, new: no => {"null":1} => {"no":1}
            old: a, new: b, in: /x/* => {"a":0,"x":[{"a":1,"c":2},3,{}]} => {"a":0,"x":[{"b":1,"c":2},3,{}]}
            old: a, new: b, in: /** => {"a":{"a":[{"a":1}]}} => {"b":{"b":[{"b":1}]}}
            old: a, new: b, in: /x/* => {"x":[{"a":1,"b":2}]} => data: /x/0/b
            from: /a/b, to: /a/c => {"a":{"b":1,"d":2}} => {"a":{"c":1,"d":2}}
            from: /a/b, to: /c/d => {"a":{"b":null}} => {"a":{},"c":{"d":null}}
            from: /a, to: /a/value => {"a":1} => {"a":{"value":1}}
            from: /a, to: /a/b => {"a":{"b":1}} => {"a":{"b":{"b":1}}}
            from: /a/b, to: /a => {"a":{"b":1},"z":0} => {"a":1,"z":0}
            from: /a/b, to: /a => {"a":{"b":1,"c":2}} => data: already there
            from: /a, to: /b => {"a":1,"b":null} => data: already there
            from: /a, to: /b/c => {"a":1,"b":null} => data: not an object
            from: /a/0, to: /b => {"a":[1,2]} => data: shift the others
            from: /a/0/b, to: /b => {"a":[{"b":1}]} => {"a":[{}],"b":1}
            from: /x, to: /b => {"a":1} => {"a":1}
            from: /a/*/b, to: /b => {} => rule: no wildcards
            from: a, to: /b => {} => rule: rules[0].from
            pattern: '^col_(\\d)', replacement: 'c\\1' => {"a":0,"col_1":1} => {"a":0,"c1":1}
            pattern: '\\s', replacement: '' => {"ab":0,"a b":1} => data: "ab" and "a b" would both become "ab"
            pattern: a, replacement: '\\1' => {} => rule: no such group
            style: snake_case => {"_id":1,"ID":2,"HTTPServer":3,"userIDs":4,"address line 2":5,"\uFEFFGr\u00F6\u00DFe (m2)":6,"%":{"aB":7}} => {"_id":1,"id":2,"http_server":3,"user_ids":4,"address_line_2":5,"gr\u00F6\u00DFe_m2":6,"%":{"aB":7}}
            style: lower_case => {"ID":1,"id":2} => data: would both become
            style: snake_case, new: b => {} => rule: "new" does not go with "style"
            from: /a => {} => rule: "to" is missing
            """)
    void names(String rule, String record, String expected) {
        check("bucket: {names: {rules: [{" + rule + "}]}}", record, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            pointer: /*, transformer: builtins.int => {"*":"1","a":"2"} => {"*":1,"a":"2"}
            each: /~2, transformer: builtins.int => {"*":"1","a":"2"} => {"*":1,"a":"2"}
            each: /a/*/b, transformer: builtins.int => {"a":[{"b":"1"},{},2,{"b":null}],"b":"3"} => {"a":[{"b":1},{},2,{"b":null}],"b":"3"}
            each: /*/1, transformer: builtins.int => {"a":["1","2"],"b":{"1":"3"}} => {"a":["1",2],"b":{"1":3}}
            each: /**/**/n, transformer: builtins.len => {"n":"abc","x":[{"n":{"n":"ab"}}]} => {"n":3,"x":[{"n":1}]}
            each: /**, transformer: builtins.str => {"a":[1,{"b":true}],"c":{}} => {"a":["1",{"b":"true"}],"c":{}}
            each: /a/*, transformer: builtins.int => {"a":["1","x"]} => data: /a/1
            each: /a/*, transformer: builtins.int, on_error: set_null => {"a":["1","x"]} => {"a":[1,null]}
            each: /a*, transformer: trim => {} => rule: a whole step
            each: /a, pointer: /a, transformer: trim => {} => rule: "each" does not go with "pointer"
            transformer: trim => {} => rule: "pointer" is missing
            pointer: /a/b, default: [] => {} => {"a":{"b":[]}}
            pointer: /a/b, default: 1 => {"a":null} => {"a":{"b":1}}
            pointer: /a/b, default: 1 => {"a":"x"} => {"a":"x"}
            pointer: /a/0/b, default: 1 => {} => {}
            pointer: /a, default: null => {} => {"a":null}
            pointer: /*, default: 1 => {"a":null} => {"a":null,"*":1}
            each: /*/n, default: 1 => [{"n":null},{"n":0},{},null,7] => [{"n":1},{"n":0},{"n":1},null,7]
            each: /*/n, default: 1, keep_null: true => [{"n":null},{}] => [{"n":null},{"n":1}]
            each: /*, default: x => [null,""] => ["x",""]
            pointer: /a, default: 1, on_error: keep => {} => rule: does not go with "default"
            pointer: /a, default: 1, transformer: trim => {} => rule: does not go with
            """)
    void values(String rule, String record, String expected) {
        check("bucket: {values: {rules: [{" + rule + "}]}}", record, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            to_decimal => [" 0.10000000000000000000010","+007",1.50,"",null] => [0.10000000000000000000010,7,1.50,null,null]
            to_decimal => ["NaN"] => data: expected a number
            to_decimal, options: {scale: 2} => [1,"2.500"] => [1.00,2.50]
            to_decimal, options: {scale: 2} => ["2.675"] => data: at most 2 decimals
            to_decimal, options: {scale: 2, rounding: half_even} => [2.675,"2.665"] => [2.68,2.66]
            to_decimal, options: {scale: 2} => ["1e999999999"] => data: too many digits
            to_decimal, options: {rounding: down} => [] => rule: needs a scale
            to_number => ["1 234.5","1'000","\u22123"] => [1234.5,1000,-3]
            to_number => ["1,234"] => data: set options: {decimal
            to_number, options: {decimal: ., units: [$, US$, '%']} => ["($1,234.50)","-US$ 5","$-5","12,34,567","7 %"] => [-1234.50,-5,-5,1234567,7]
            to_number, options: {decimal: .} => ["12,50"] => data: expected a number
            to_number, options: {decimal: .} => ["0,125"] => data: expected a number
            to_number, options: {decimal: .} => ["1.234,5"] => data: expected a number
            to_number, options: {decimal: .} => ["(-5)"] => data: expected a number
            to_number, options: {decimal: ','} => ["1.234.567,80",",5",2.5] => [1234567.80,0.5,2.5]
            to_number, options: {decimal: ','} => ["12.5"] => data: expected a number
            to_number, options: {decimal: ','} => ["5 EUR"] => data: under units
            trim => ["\uFEFF a b\u00A0\\n"," ",1] => ["a b","",1]
            trim, options: {chars: '-', blank_to_null: true} => ["-a -","--"] => ["a ",null]
            regex_replace, options: {pattern: '(?P<a_b>\\d+)', replacement: '$\\g<a_b>'} => ["x12"] => ["x$12"]
            regex_replace, options: {pattern: a, replacement: b} => [1] => data: expected a string
            regex_replace => [] => rule: needs options with pattern and replacement
            regex_replace, options: {pattern: '(', replacement: b} => [] => rule: options.pattern
            map_values, options: {map: {no: false, 1: [], 010: null}} => ["no",1,"1","010",null] => [false,[],[],null,null]
            map_values, options: {map: {I: 1}, ignore_case: true, others: keep} => ["i",{}] => [1,{}]
            map_values, options: {map: {a: 1}} => ["b"] => data: others: keep
            sha256 => [1,null] => ["6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b",null]
            hmac_sha256 => [] => rule: either key_env or key
            hmac_sha256, options: {key_env: PATH} => [] => rule: is not let in
            mask, options: {keep_first: 1, keep_last: 2} => ["\uD83D\uDE00bcde",12345,"abc"] => ["\uD83D\uDE00**de","1**45","***"]
            mask => [{"a":1}] => data: a string, a number or a boolean
            """)
    void converters(String transformer, String record, String expected) {
        values("each: /*, transformer: " + transformer, record, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            type: jq, expression: 'select(.a > 1)' => {"a":1},{"a":2.50} => {"a":2.50}
            type: jq, expression: '{b: .a[]}' => {"a":[1,2]} => {"b":1},{"b":2}
            type: jq, expression: 'length' => [1,2] => 2
            type: jq, expression: '.typo' => {"a":1} => data: replace the record by null
            type: jq, expression: '. * 2', each: /a/* => {"a":[1,2]} => {"a":[2,4]}
            type: jq, expression: '.[]', pointer: /a => {"a":[1,2]} => data: expected one output
            type: jq, expression: 'lenght' => {} => rule: expression
            type: jmes, expression: '{n: length(a)}' => {"a":[1,2]} => {"n":2}
            type: jmes, expression: b, pointer: /a => {"a":{}} => {"a":null}
            type: jmes, expression: b, pointer: /a, each: /a => {} => rule: does not go with
            type: rson, expression: $ => {} => rule: one of jq, jmes
            """)
    void expressions(String rule, String records, String expected) {
        check("bucket: {expressions: {rules: [{" + rule + "}]}}", records, expected);
    }

    @Test
    void warnsOnlyOfRulesThatMayBeMisspelt(@TempDir Path folder) throws IOException {
        BucketTransformation bucket = BucketTransformation.fromYaml("""
                names: {rules: [{style: snake_case}, {pattern: x, replacement: y}]}
                values: {rules: [{each: /a/*, transformer: trim}, {each: /b/*, transformer: trim}]}
                """);
        Summary summary =
                bucket.run(Files.writeString(folder.resolve("in.jsonl"), "{\"a\":[1]}"), folder.resolve("out.jsonl"));
        assertThat(summary.warnings())
                .map(warning -> warning.replaceAll(" \\(.*", ""))
                .containsExactly("names rule 2", "values rule 2");
    }

    @Test
    void aLoneRecordMustStayOne() {
        BucketTransformation bucket = BucketTransformation.builder()
                .expressions(RecordExpressions.create().jq(".a[]"))
                .build();
        assertThat(bucket.apply(Json.parse("{\"a\":[1]}"))).hasToString("1");
        assertThatThrownBy(() -> bucket.apply(Json.parse("{\"a\":[]}"))).hasMessageContaining("gave 0");
    }

    @Test
    void theKeyComesFromAVariableThatIsLetIn() {
        Environment environment = Environment.standard().withEnvironmentVariable("PATH");
        String rules = "values: {rules: [{pointer: '', transformer: hmac_sha256, options: {key_env: PATH}}]}";
        BucketTransformation bucket = BucketTransformation.fromYaml(rules, environment);
        String key = System.getenv("PATH");
        BucketTransformation written = BucketTransformation.builder()
                .values(ValueConverter.create()
                        .add(ValueRule.of("", "hmac_sha256").option("key", key)))
                .build();
        assertThat(bucket.apply(TextNode.valueOf("a"))).isEqualTo(written.apply(TextNode.valueOf("a")));
        assertThat(bucket.toYaml() + bucket.explain()).doesNotContain(key);
    }

    @Test
    void theFluentApiBuildsWhatYamlDoes() {
        CollectionTransformation built = CollectionTransformation.builder()
                .pre(MokshaTransformation.create().mongo())
                .bucket(BucketTransformation.builder()
                        .names(FieldRenamer.create()
                                .snakeCaseEverywhere()
                                .move("/a/b", "/b")
                                .add(NameRule.replace("^_", "").in("/c").disabled())
                                .add(NameRule.lowerCase()))
                        .values(ValueConverter.create()
                                .each("/**", "trim")
                                .add(ValueRule.defaultAt("/d", null))
                                .add(ValueRule.defaultAtEach("/e/*/f", List.of())
                                        .keepNull()))
                        .transon(TransonTransformation.create().each("/g/*", Map.of("$", "this")))
                        .expressions(RecordExpressions.create().jq("/h", ".").jmes("@"))
                        .build())
                .post(MokshaTransformation.create().flatten(".").validate(Map.of("type", "object")))
                .build();
        assertThat(built).isEqualTo(CollectionTransformation.fromYaml("""
                pre: {rules: [{type: mongo}]}
                bucket:
                  names:
                    rules:
                    - {style: snake_case, in: /**}
                    - {from: /a/b, to: /b}
                    - {pattern: ^_, replacement: '', in: /c, disabled: true}
                    - {style: lower_case}
                  values:
                    rules:
                    - {each: /**, transformer: trim}
                    - {pointer: /d, default: null}
                    - {each: /e/*/f, default: [], keep_null: true}
                  transon: {rules: [{each: /g/*, template: {$: this}}]}
                  expressions: {rules: [{type: jq, expression: ., pointer: /h}, {type: jmes, expression: '@'}]}
                post: {rules: [{type: flatten, separator: .}, {type: validate, schema: {type: object}}]}
                """));
        assertThat(built.explain()).contains("constant memory").doesNotContain("streams in order");
    }
}
