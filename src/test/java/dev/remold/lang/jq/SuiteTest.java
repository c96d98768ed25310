package dev.remold.lang.jq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.remold.json.Json;
import dev.remold.json.Ordering;
import dev.remold.lang.Outputs;
import dev.remold.lang.QueryHarness;
import dev.remold.run.Failures;
import dev.remold.spi.DataException;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cases of jq 1.8's own test files. */
class SuiteTest {
    private static final String MODULE = "imports a module that is not provided";
    private static final String ROUNDED = "expects a big integer to be rounded";
    private static final String DEEP = "nests 10,000 deep, past the limit of 1,000";

    /** The cases that are known to differ, by file and line. */
    private static final Map<String, String> EXCEPTIONS = new HashMap<>();

    static {
        except(MODULE, "jq.test", 1900, 1904, 1908, 1912, 1917, 1921, 1925, 1929, 1969, 1973, 1977, 1993);
        except(ROUNDED, "jq.test", 2211, 2215, 2219, 2241);
        except(DEEP, "jq.test", 2558, 2563, 2568, 2602, 2611, 2616, 2621, 2625, 2629, 2633);
    }

    private static void except(String reason, String file, int... lines) {
        for (int line : lines) {
            EXCEPTIONS.put(file + ":" + line, reason);
        }
    }

    private record Case(String name, List<String> lines) {}

    @TestFactory
    Stream<DynamicTest> casesPassOrAreNamedExceptions() throws IOException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(QueryHarness.suite("jq"))) {
            for (Path file : files.sorted().toList()) {
                cases.addAll(read(file));
            }
        }
        assertThat(cases).hasSize(879);
        return cases.stream()
                .map(each -> dynamicTest(each.name(), () -> {
                    String reason = EXCEPTIONS.get(each.name());
                    if (reason == null) {
                        check(each);
                    } else {
                        assertThatThrownBy(() -> check(each), "%s no longer differs: %s", each.name(), reason)
                                .isNotNull();
                    }
                }));
    }

    private static List<Case> read(Path file) throws IOException {
        List<Case> cases = new ArrayList<>();
        List<String> lines = Files.readAllLines(file);
        boolean inside = false;
        for (int i = 0; i < lines.size(); i++) {
            boolean content = !lines.get(i).isBlank() && !lines.get(i).strip().startsWith("#");
            if (content && !inside) {
                cases.add(new Case(file.getFileName() + ":" + (i + 1), new ArrayList<>()));
            }
            if (content) {
                cases.get(cases.size() - 1).lines().add(lines.get(i));
            }
            inside = content;
        }
        return cases;
    }

    private static void check(Case each) {
        Failures.onDeepStack(() -> {
            List<String> lines = each.lines();
            if (lines.get(0).startsWith("%%FAIL")) {
                assertThatThrownBy(() -> Jq.compile(lines.get(1), Outputs.ALL, Programs.NOTHING))
                        .as(each.name())
                        .isInstanceOf(RuleException.class);
                return;
            }
            List<JsonNode> expected = lines.subList(2, lines.size()).stream()
                    .map(SuiteTest::value)
                    .toList();
            // Like jq's own runner, this stops at an error; the outputs before it must be all that are expected.
            List<JsonNode> actual = outputsBeforeError(lines.get(0), value(lines.get(1)));
            assertThat(actual)
                    .as("%s %s", each.name(), lines.get(0))
                    .usingElementComparator(Ordering::compare)
                    .isEqualTo(expected);
        });
    }

    private static List<JsonNode> outputsBeforeError(String program, JsonNode input) {
        Host host = new Programs.Granted(Map.of(), Map.of("PAGER", Optional.of("less")), List.of(), Map.of());
        boolean hasDirective = program.startsWith("import") || program.startsWith("include");
        return Jq.unplanned(hasDirective ? program : "try (" + program + "\n)", host)
                .apply(input);
    }

    /** The files use jq's extensions of JSON, which a program can express. */
    private static JsonNode value(String text) {
        try {
            return Json.parse(text.replace("\uFEFF", ""));
        } catch (DataException notStrict) {
            String program = text.replace("Infinity", "infinite").replace("NaN", "nan");
            Compiler compiler = new Compiler(Programs.NOTHING);
            return compiler.compile(Parser.parse(new Source(program, null)).main(), Scope.EMPTY)
                    .first(NullNode.instance, Env.EMPTY);
        }
    }
}
