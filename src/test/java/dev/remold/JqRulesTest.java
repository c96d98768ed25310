package dev.remold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.spi.DataException;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What jq's own suite leaves out: the host's grants, recursion, large builds and the documented differences. */
class JqRulesTest {
    @TempDir
    Path folder;

    private static String run(Environment environment, String program, String input) {
        return CollectionTransformation.builder()
                .pre(MokshaTransformation.create(environment).jq(program))
                .build()
                .applyToJson(input);
    }

    private static String run(String program) {
        return run(Environment.standard(), program, "null");
    }

    @Test
    void modulesComeFromTheNamedFolders() throws IOException {
        Files.createDirectories(folder.resolve("lib/money"));
        Files.writeString(folder.resolve("lib/base.jq"), "module {\"v\": 2}; def hundred: 100;");
        Files.writeString(folder.resolve("lib/money/money.jq"), "include \"base\"; def euros: . / hundred;");
        Files.writeString(folder.resolve("lib/rates.json"), "{\"CHF\": 2}");
        Environment granted = Environment.standard().withModuleFolder(folder.resolve("lib"));

        assertThat(run(granted, "import \"money\" as m; import \"rates\" as $r; map(m::euros * $r[0].CHF)", "[250]"))
                .isEqualTo("[5]");
        assertThat(run(granted, "\"base\" | modulemeta | .v", "null")).isEqualTo("2");
        assertThatThrownBy(() -> run("include \"base\"; 1"))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("-L");
    }

    @Test
    void modulesCannotLeaveTheirFolderOrImportInACircle() throws IOException {
        Files.createDirectories(folder.resolve("lib"));
        Files.writeString(folder.resolve("outside.jq"), "def f: 1;");
        Files.writeString(folder.resolve("lib/a.jq"), "include \"b\"; def f: 1;");
        Files.writeString(folder.resolve("lib/b.jq"), "include \"a\"; def g: 1;");
        Environment granted = Environment.standard().withModuleFolder(folder.resolve("lib"));

        for (String name : List.of("../outside", folder.resolve("outside").toString(), "a")) {
            assertThatThrownBy(() -> run(granted, "include " + TextNode.valueOf(name) + "; f", "null"))
                    .isInstanceOf(RuleException.class);
        }
    }

    @Test
    void variablesAreOnlyThoseLetIn() {
        Environment granted = Environment.standard()
                .withVariable("text", "7")
                .withJsonVariable("big", "[12345678901234567890]")
                .withEnvironmentVariable("PATH");

        assertThat(run(granted, "[$text, $big, $ARGS.named.text, (env | keys)]", "null"))
                .isEqualTo("[\"7\",[12345678901234567890],\"7\",[\"PATH\"]]");
        assertThatThrownBy(() -> run("$ENV.PATH"))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("--env");
    }

    @Test
    void aFunctionForJacksonJqRunsUnchanged() {
        Function repeat = (scope, arguments, in, path, output, version) -> arguments
                .get(0)
                .apply(scope, in, times -> {
                    if (!in.isTextual()) {
                        throw new JsonQueryException("not text");
                    }
                    output.emit(TextNode.valueOf(in.textValue().repeat(times.intValue())), null);
                });
        Environment granted = Environment.standard().withJqFunction("times", 1, repeat);

        assertThat(run(granted, "map(try times(1, 2) catch .)", "[\"ab\",1]"))
                .isEqualTo("[\"ab\",\"abab\",\"not text\"]");
        assertThat(run(granted, "first(times(3, 1))", "\"a\"")).isEqualTo("\"aaa\"");
    }

    @Test
    void recursionWithoutEndIsAClearError() {
        assertThatThrownBy(() -> run("def f: 1 + f; f"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("recursion");
    }

    /** A quadratic build or a tail call on the stack would not finish these. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            def f: if . < 1000000 then . + 1 | f else . end; 0 | f @ 1000000
            def f($n; $sum): if $n == 0 then $sum else f($n - 1; $sum + 2) end; f(500000; 0) @ 1000000
            0 | until(. == 1000000; . + 1) @ 1000000
            last(limit(1000000; 1 | recurse(. + 1))) @ 1000000
            reduce range(300000) as $i ([]; . + [$i]) | length @ 300000
            reduce range(300000) as $i ({}; .[$i | tostring] = $i) | length @ 300000
            reduce range(300000) as $i ({}; .a[$i % 3] += [$i]) | .a[1] | length @ 100000
            reduce range(300000) as $i (""; . + "abc") | length @ 900000
            [range(300000)] | .[] |= select(. % 2 == 0) | length @ 150000
            """)
    void longLoopsFinish(String program, String result) {
        assertThat(run(program)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            9223372036854775806 + 1 @ 9223372036854775807
            9223372036854775807 + 1 > 0 @ true
            3037000500 * 3037000500 > 0 @ true
            [1.10, 100000000000000000001] @ [1.10,100000000000000000001]
            0 | localtime | mktime @ 0
            [5 | gamma, lgamma, tgamma] | map(. * 1000 | round) @ [3178,3178,24000]
            [1 | j0, j1, y0, y1, erf, erfc] | map(. * 1000 | round) @ [765,440,88,-781,843,157]
            builtins | length > 200 and any(. == "ltrimstr/1") @ true
            [inputs] @ []
            """)
    void givesTheDocumentedResult(String program, String result) {
        assertThat(run(program)).isEqualTo(result);
    }
}
