package dev.remold.lang.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
    private static final Map<String, String> PARAMETERS = Map.of("dir", "/d");
    private static final JsonNode ROW = Json.parse("""
            {"s": "<a&b>", "id": "GO:1:x", "k": ["a", "b"], "o": {"j": 1, "-x": "y"}, "a b": true, "nil": null,
             "whole": 3.0, "tiny": 1e-7, "long": 9007199254740993, "os": [{"n": 1}, {"m": 2}, {"n": 3}], "a.b": 5}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {{row.s}} {{{row.s}}} {{&row.s}} {{ row.s }}          | <a&b> <a&b> <a&b> <a&b>
            {{config.dir}}/{{params.dir}}                         | /d//d
            [{{row.nil}}{{row.none.deeper}}{{row.s.j}}]           | []
            {{row.whole}} {{row.tiny}} {{row.long}} {{row.[a b]}} | 3 0.0000001 9007199254740993 true
            {{row.k}} {{row.o}} {{row.o.-x}}                      | ab {"j":1,"-x":"y"} y
            {{row.k[0]}}{{row.k.[1]}}{{row.k[2]}}{{row.k[-1]}}    | abb
            {{row.id[0]}} {{row.os[2].n}}                         | GO:1:x 3
            {{split-select row.id ":" 1}} {{split-select row.id ":" 3}} | 1 GO:1:x
            {{#if row.nil}}a{{else if row.k}}b{{else}}c{{/if}}{{#unless row.nil}}d{{/unless}} | bd
            {{#each row.k}}{{@index}}={{this}}{{#unless @last}},{{/unless}}{{/each}} | 0=a,1=b
            {{#each row.os}}{{n}}{{this.m}}{{row.o.j}};{{/each}}  | 11;21;31;
            {{#with row.o}}{{j}}{{#each row.k}}{{.}}{{../j}}{{/each}}{{/with}} | 1a1b1
            {{#equal row.whole 3}}y{{else}}n{{/equal}}{{lookup row.k 1}}{{lookup row (lookup row.k 0)}} | yb
            a {{~row.o.j~}} b{{! note }} \\{{row.s}} {x}          | a1b {{row.s}} {x}
            """)
    void renders(String template, String expected) {
        assertThat(Template.compile(template, PARAMETERS).render(ROW)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{row.a",
                "{{}}",
                "{{row.}}",
                "{{row.a b}}",
                "{{id}}",
                "{{config.dri}}",
                "{{#if row.a}}x",
                "{{/if}}",
                "{{/}}",
                "{{#if row.a}}x{{/each}}",
                "{{#nope row.a}}{{/nope}}",
                "{{row.k[x]}}",
                "{{this}}",
                "{{else}}"
            })
    void aBrokenTemplateIsRefused(String template) {
        assertThatThrownBy(() -> Template.compile(template, PARAMETERS))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("bad template");
    }

    @Test
    void anyTextIsRenderedOrRefused() {
        String[] tokens = "{{ }} {{ }} {{#each {{/each}} {{#if {{/if}} row .k [ ] 0 \" ( ) ~ ! \\ @ ../ this else . -"
                .split(" ", -1);
        Random random = new Random(1);
        int rendered = 0;
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(9), 0, tokens.length + 3)
                    .forEach(token -> text.append(token < tokens.length ? tokens[token] : " "));
            try {
                Template.compile(text.toString(), PARAMETERS).render(ROW);
                rendered++;
            } catch (RuleException e) {
                assertThat(e.getMessage()).contains("bad template");
            }
        }
        assertThat(rendered).isBetween(1000, 19_000);
    }

    @Test
    void tellsWhatItUses() {
        assertThat(Template.parameterNames("{{config.b}}{{row.c}}{{params.a}}")).containsExactly("b", "a");
        assertThat(Template.constant("{{config.dir}}/*.gz", PARAMETERS)).isEqualTo("/d/*.gz");
        assertThatThrownBy(() -> Template.constant("{{row.a}}", PARAMETERS)).hasMessageContaining("no record");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            o.j | 1
            $.o.j | 1
            a b | true
            k[-1] | "b"
            os.n | [1,3]
            os[*].n | [1,3]
            $['a.b'] | 5
            nil | null
            nil.a |
            k[2] |
            s[0] |
            """)
    void pathsResolve(String path, String expected) {
        JsonNode value = FieldPath.parse(path).get(ROW);
        assertThat(value == null ? null : Json.write(value)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a..b", "a[0:2]", "a[", "a[0]b", "a[?(@.b)]"})
    void otherPathsAreRefused(String path) {
        assertThatThrownBy(() -> FieldPath.parse(path)).hasMessageContaining("bad field path");
    }

    @Test
    void settingMakesParentsAndReplacesNoOtherValue() {
        assertThat(Json.write(FieldPath.parse("$.a.b.c").set(Json.parse("{\"a\":null}"), IntNode.valueOf(1))))
                .isEqualTo("{\"a\":{\"b\":{\"c\":1}}}");
        assertThatThrownBy(() -> FieldPath.parse("$.s.b").set(ROW, ROW)).isInstanceOf(DataException.class);
    }
}
