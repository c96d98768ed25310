package dev.remold.lang.python;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.convert.DateNode;
import dev.remold.convert.InstantText;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PythonTest {
    private static final Python PYTHON = new Python();

    private static String evaluate(String source, Map<String, Variable> variables) {
        return Json.write(PYTHON.expression(source).evaluate(variables::get));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            v + 1                                    | 9007199254740993         | 9007199254740994
            -v * v                                   | 100000000000000000000    | -10000000000000000000000000000000000000000
            [v, str(v), v * 1]                       | 0.10000000000000000001   | [0.10000000000000000001,"0.10000000000000000001",0.1]
            v                                        | [1e400,-1.5,true,null]   | [1e400,-1.5,true,null]
            v                                        | [12.50,1E3,1e-05,-0,-0.0] | [12.50,1E3,1e-05,-0,-0.0]
            [v + 0, str(v), type(v) is float]        | 12.50                    | [12.5,"12.5",true]
            __import__('copy').deepcopy(v)           | [12.50,-0]               | [12.50,-0]
            __import__('statistics').mean(v)         | [12.50,13.50]            | 13.0
            v.upper() + str(len(v))                  | "iß😀"                    | "ISS😀3"
            (x for x in v.items())                   | {"a":{},"b":[]}          | [["a",{}],["b",[]]]
            [v, v]                                   | {"a":[1]}                | [{"a":[1]},{"a":[1]}]
            __import__('decimal').Decimal(v) * 3     | "0.10"                   | 0.30
            __import__('collections').Counter(v)     | "aba"                    | {"a":2,"b":1}
            """)
    void valuesCrossExactly(String source, String value, String expected) {
        assertThat(evaluate(source, Map.of("v", new Variable.Value(Json.parse(value)))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {1, 2}                               | sorted(...)
            b'a'                                 | .decode()
            {1: 'a', '1': 'b'}                   | found the number 1
            object()                             | JSON has no value of the type object
            chr(0xd800)                          | half of a surrogate pair
            (x := [], x.append(x))               | Error
            __import__('decimal').Decimal('NaN') | JSON has no number NaN
            1 / 0                                | ZeroDivisionError
            """)
    void refusesWhatJsonCannotHold(String source, String message) {
        assertThatThrownBy(() -> evaluate(source, Map.of()))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aBatchBlamesTheCallThatReachesTheTimeLimit() {
        PythonModule.Callable function = new Python(Duration.ofSeconds(1))
                .load("def f(n):\n  while n == 2: pass\n  return n")
                .function("f");
        List<PythonModule.Outcome> outcomes =
                function.callEach(Json.parseAll("1 2 3").asList());
        assertThat(outcomes.get(0).get()).isNull();
        assertThatThrownBy(outcomes.get(1)::get).hasMessageContaining("time limit");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            r['n'] = r['a'] * 2; return r                    | {"a":1.50,"b":[2],"c":3,"n":3.0}
            r['z'] = r.pop('a'); r['b'].append(1); return r  | {"b":[2,1],"c":3,"z":1.50}
            del r['a']; r['a'] = 0; return r                 | {"b":[2],"c":3,"a":0}
            r['a'] = 'c' in r; r.setdefault('c', 0); return r | {"a":true,"b":[2],"c":3}
            return {'a': r.get('c'), 'x': r.get('x')}        | {"a":3,"x":null}
            r['n'] = len(r); return r                        | {"a":1.50,"b":[2],"c":3,"n":3}
            k = 'c'; return {k: r[k]}                        | {"c":3}
            return locals()['r']                             | {"a":1.50,"b":[2],"c":3}
            r = {'a': r['c']}; return r                      | {"a":3}
            return {} if r['a'] else r                       | {}
            """)
    void aFunctionActsAsIfItHadTheWholeRecord(String body, String expected) {
        PythonModule.Callable function = PYTHON.load("def f(r): " + body).function("f");

        assertThat(String.valueOf(function.callEach(List.of(Json.parse("{\"a\":1.50,\"b\":[2],\"c\":3}")))
                        .get(0)
                        .get()))
                .isEqualTo(expected);
    }

    @Test
    void aDateIsTextToAFunctionAndLeavesAsADate() {
        PythonModule.Callable function =
                PYTHON.load("def f(v): return v, {v: type(v) is str}, v[:4]").function("f");

        for (JsonNode date : List.of(
                requireNonNull(DateNode.ofIso("2020-03-04T05:06:07")), new InstantText("2020-03-04T05:06:07Z"))) {
            JsonNode result = function.call(date);
            assertThat((Object) result.get(0)).hasSameClassAs(date);
            assertThat(Json.write(result)).isEqualTo("[%s,{%s:true},\"2020\"]", Json.write(date), Json.write(date));
        }
    }

    @Test
    void halfASurrogatePairArrivesAsItIs() {
        assertThat(evaluate("ord(v)", Map.of("v", new Variable.Value(new TextNode("\ud83d")))))
                .isEqualTo("55357");
    }

    @Test
    void readsRowsAndDates() {
        Map<String, Variable> variables = Map.of(
                "row", new Variable.Row(Json.parse("{\"a b\":1,\"items\":2}")),
                "d", new Variable.Value(DateNode.ofIso("2020-03-04T05:06:07.5+01:00")));
        assertThat(evaluate("[row['a b'], row.items, row[-1], row.get('x'), d.year, d.date(), d.time(), d]", variables))
                .isEqualTo("[1,2,2,null,2020,\"2020-03-04\",\"05:06:07.500000\",\"2020-03-04T05:06:07.500000+01:00\"]");
        assertThatThrownBy(() -> evaluate("row.x", variables)).hasMessageContaining("the row has no field 'x'");
    }

    @Test
    void callsJavaAndChangesSharedMaps() {
        DataException refusal = new DataException("no");
        Variable.Function add = (arguments, keywords) ->
                new LongNode(arguments.get(0).asLong() + keywords.path("n").asLong());
        Variable.Function refuse = (arguments, keywords) -> {
            throw refusal;
        };
        Map<String, JsonNode> seen = new HashMap<>();
        Map<String, Variable> variables = Map.of("add", add, "refuse", refuse, "seen", new Variable.Shared(seen));
        assertThat(evaluate("seen.setdefault('k', [add(i, n=2) for i in (1, 2)])", variables))
                .isEqualTo("[3,4]");
        assertThat(Json.write(seen.get("k"))).isEqualTo("[3,4]");
        assertThatThrownBy(() -> evaluate("refuse()", variables)).isSameAs(refusal);
    }

    @Test
    void listsTheNamesThatAnExpressionNeeds() {
        PythonExpression expression = PYTHON.expression("len([x for x in v if (lambda y: y)(w)])");
        assertThat(expression.names()).containsExactlyInAnyOrder("len", "v", "w");
        assertThat(expression.names()).filteredOn(expression::isBuiltIn).containsExactly("len");
    }

    @Test
    void findsMistakesOnLoading() {
        assertThatThrownBy(() -> PYTHON.expression("v +* 2"))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("SyntaxError");
        assertThatThrownBy(() -> PYTHON.load("x = 1\ndef f(:\n  pass\n"))
                .isInstanceOf(RuleException.class)
                .hasMessageContainingAll("SyntaxError", "line 2", "| def f(:");
        assertThatThrownBy(() -> PYTHON.load("def merge(a): pass").function("marge"))
                .hasMessageContaining("did you mean \"merge\"?");
    }

    @Test
    void callsAFunctionFromSeveralThreads() {
        PythonModule.Callable add =
                PYTHON.load("def add(a, b):\n  return a + b\n").function("add");
        assertThat(LongStream.range(0, 500)
                        .parallel()
                        .map(n -> add.call(new LongNode(n), new LongNode(1)).asLong())
                        .sum())
                .isEqualTo(125_250);
        assertThatThrownBy(() -> add.call(new LongNode(1), Json.parse("null")))
                .hasMessageContainingAll("TypeError", "line 2", "|   return a + b");
    }

    @Test
    void endsALoopThatCatchesEverythingAndThenWorksAgain() {
        PythonModule.Callable spin = new Python(Duration.ofSeconds(2)).load("""
                def spin(n):
                  while n:
                    try: n += 1
                    except: pass
                  return n
                """).function("spin");
        assertThatThrownBy(() -> spin.call(new LongNode(1)))
                .hasMessageContaining("time limit of 2 s")
                .matches(e -> ((DataException) e).isFatal());
        assertThat(spin.call(new LongNode(0)).asInt()).isZero();
    }
}
