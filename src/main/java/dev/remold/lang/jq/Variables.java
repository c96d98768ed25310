package dev.remold.lang.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.lang.jq.Computation.Literal;
import dev.remold.lang.jq.Syntax.Kind;
import dev.remold.spi.Diagnostic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Compiles variables, and the patterns and loops that set them. A pattern becomes a chain of plain bindings. */
final class Variables {
    /** {@code $ENV}, which the compiler knows apart so that it can check the names asked of it. */
    static final class EnvironmentObject extends Computation.Unary {
        EnvironmentObject(JsonNode variables) {
            super(in -> variables);
        }
    }

    private final Compiler compiler;
    private int unnamed;

    Variables(Compiler compiler) {
        this.compiler = compiler;
    }

    Node read(Syntax variable, Scope scope) {
        String name = variable.text();
        Scope.Meaning meaning = scope.find("$" + name);
        if (meaning instanceof Scope.Slot slot) {
            return new Binding.Variable(scope.hopsTo(slot));
        }
        Map<String, JsonNode> given = compiler.host.variables();
        JsonNode value = meaning instanceof Scope.Constant constant ? constant.value() : given.get(name);
        if (value != null) {
            return new Literal(value);
        }
        return switch (name) {
            case "ENV" -> environment();
            case "ARGS" -> {
                JsonObject.Builder named = JsonObject.builder();
                given.forEach(named::add);
                yield new Literal(
                        JsonObject.empty().with("positional", JsonArray.empty()).with("named", named.build()));
            }
            case "__loc__" ->
                new Literal(JsonObject.empty()
                        .with("file", TextNode.valueOf("<top-level>"))
                        .with("line", LongNode.valueOf(variable.span().line())));
            default -> unknown(name, scope);
        };
    }

    Node environment() {
        JsonObject.Builder visible = JsonObject.builder();
        compiler.host
                .environmentVariables()
                .forEach((name, value) -> value.ifPresent(text -> visible.add(name, TextNode.valueOf(text))));
        return new EnvironmentObject(visible.build());
    }

    private Node unknown(String name, Scope scope) {
        List<String> known = new ArrayList<>(scope.known());
        known.removeIf(each -> !each.startsWith("$") || each.contains(" "));
        compiler.host.variables().keySet().forEach(each -> known.add("$" + each));
        Diagnostic mistake = compiler.diagnostic("unknown variable $" + name)
                .withHelp(
                        "set it with --arg " + name + " TEXT; for a key that starts with $, write .\"$" + name + "\"");
        return compiler.refuse(name.length() > 2 ? mistake.suggesting("$" + name, known) : mistake);
    }

    /** {@code source as patterns | body} */
    Node bind(Syntax syntax, Scope scope) {
        Syntax source = syntax.part(0);
        List<Syntax> patterns = syntax.part(1).parts();
        if (patterns.size() > 1) {
            Syntax whole = fresh(source);
            return bind(
                    whole.text(),
                    compiler.compile(source, scope),
                    scope,
                    inner -> alternatives(whole, patterns, syntax.last(), inner));
        }
        if (patterns.get(0).kind() != Kind.VARIABLE) {
            return compiler.compile(destructure(source, patterns.get(0), syntax.last()), scope);
        }
        return bind(
                patterns.get(0).text(),
                compiler.compile(source, scope),
                scope,
                inner -> compiler.compile(syntax.last(), inner));
    }

    /** Binds a variable. A constant takes no room in the environment, and so does not hide its body from the planner. */
    Node bind(String name, Node source, Scope scope, Function<Scope, Node> body) {
        return source instanceof Literal constant
                ? body.apply(scope.with("$" + name, new Scope.Constant(constant.value)))
                : new Binding.Bind(source, body.apply(scope.withSlot("$" + name)));
    }

    private Syntax destructure(Syntax source, Syntax pattern, Syntax body) {
        Syntax whole = fresh(pattern);
        Syntax inner = body;
        List<Syntax> parts = pattern.parts();
        if (pattern.kind() == Kind.ARRAY) {
            for (int i = 0; i < parts.size(); i++) {
                inner = binding(
                        item(whole, Syntax.of(Kind.NUMBER, Integer.toString(i), whole.span())), parts.get(i), inner);
            }
        } else {
            for (int i = parts.size() - 2; i >= 0; i -= 2) {
                inner = binding(item(whole, checkedKey(parts.get(i))), parts.get(i + 1), inner);
            }
        }
        return binding(source, whole, inner);
    }

    private static Syntax checkedKey(Syntax key) {
        if (key.kind() == Kind.NUMBER
                || (key.kind() == Kind.CALL && Set.of("true", "false", "null").contains(key.text()))) {
            throw key.span().mistake("the key in a pattern must be a string");
        }
        return key;
    }

    /** Each pattern gives an array of all the variables, with null for those that it lacks. */
    private Node alternatives(Syntax whole, List<Syntax> patterns, Syntax body, Scope scope) {
        Map<String, Syntax> all = new LinkedHashMap<>();
        patterns.forEach(pattern -> collect(pattern, all));
        List<Node> matchers = new ArrayList<>();
        for (Syntax pattern : patterns) {
            Map<String, Syntax> own = new HashMap<>();
            collect(pattern, own);
            List<Syntax> values = new ArrayList<>();
            all.keySet()
                    .forEach(name -> values.add(own.getOrDefault(name, Syntax.of(Kind.CALL, "null", pattern.span()))));
            Syntax array =
                    Syntax.of(Kind.ARRAY, "", pattern.span(), new Syntax(Kind.COMMA, "", values, pattern.span()));
            matchers.add(compiler.compile(binding(whole, pattern, array), scope));
        }
        Syntax matched = fresh(whole);
        Syntax unpacked = binding(matched, new Syntax(Kind.ARRAY, "", List.copyOf(all.values()), whole.span()), body);
        return new Binding.Matchers(matchers, compiler.compile(unpacked, scope.withSlot("$" + matched.text())));
    }

    private static void collect(Syntax pattern, Map<String, Syntax> variables) {
        if (pattern.kind() == Kind.VARIABLE) {
            variables.put(pattern.text(), pattern);
        }
        int stride = pattern.kind() == Kind.OBJECT ? 2 : 1;
        for (int i = stride - 1; i < pattern.parts().size(); i += stride) {
            collect(pattern.part(i), variables);
        }
    }

    /** {@code reduce} or {@code foreach}. */
    Node loop(Syntax syntax, Scope scope) {
        Syntax patterns = syntax.part(1);
        boolean plain = patterns.parts().size() == 1 && patterns.last().kind() == Kind.VARIABLE;
        Syntax item = plain ? patterns.last() : fresh(patterns);
        List<Syntax> bodies = new ArrayList<>();
        for (Syntax body : syntax.parts().subList(3, syntax.parts().size())) {
            bodies.add(plain ? body : Syntax.of(Kind.BIND, "", body.span(), item, patterns, body));
        }
        Node source = compiler.compile(syntax.part(0), scope);
        Node start = compiler.compile(syntax.part(2), scope);
        Node[] inner = compiler.compile(bodies, scope.withSlot("$" + item.text()));
        return syntax.kind() == Kind.REDUCE
                ? new Binding.Reduce(source, start, inner[0])
                : new Binding.Foreach(source, start, inner[0], inner[1]);
    }

    /** A variable that no program can name. */
    private Syntax fresh(Syntax near) {
        return Syntax.of(Kind.VARIABLE, " " + unnamed++, near.span());
    }

    private static Syntax item(Syntax whole, Syntax key) {
        Syntax index = Syntax.of(Kind.INDEX, "", whole.span(), Syntax.identity(whole.span()), key);
        return Syntax.of(Kind.PIPE, "", whole.span(), whole, index);
    }

    private static Syntax binding(Syntax source, Syntax pattern, Syntax body) {
        return Syntax.of(
                Kind.BIND, "", pattern.span(), source, Syntax.of(Kind.PATTERNS, "", pattern.span(), pattern), body);
    }
}
