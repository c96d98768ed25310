package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.lang.Outputs;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Compiles jq rules. */
public final class Jq {
    private Jq() {}

    /** The steps that give a rule's result. Throws a {@link RuleException} with the expression's mistakes. */
    public static List<Step> compile(String expression, Outputs outputs, Host host) {
        return new Planner(stages(expression, host), outputs).plan();
    }

    /** The program as one function, which gives all its outputs. */
    public static Function<JsonNode, List<JsonNode>> unplanned(String expression, Host host) {
        return new Unplanned(Planner.join(stages(expression, host)).node());
    }

    /** Says that programs may meet NaN or an infinity, which one in another process has computed. */
    public static void expectNonFinite() {
        Results.expectNonFinite();
    }

    private static List<Planner.Stage> stages(String expression, Host host) {
        try {
            Parser.Program program = Parser.parse(new Source(expression, null));
            if (program.main() == null) {
                throw new RuleException(
                        Diagnostic.of("the program has no expression").withHelp("add one, such as ."));
            }
            Compiler compiler = new Compiler(host);
            Scope scope = new Modules(compiler).enter(program);
            Syntax main = program.main();
            List<Planner.Stage> stages = new ArrayList<>();
            for (Syntax part : main.kind() == Syntax.Kind.PIPE ? main.parts() : List.of(main)) {
                stages.add(new Planner.Stage(
                        compiler.compile(part, scope), part.span().text()));
            }
            compiler.check();
            return stages;
        } catch (StackOverflowError e) {
            throw new RuleException(
                    Diagnostic.of("the expression is nested too deeply").withHelp("split it into several rules"));
        }
    }
}
