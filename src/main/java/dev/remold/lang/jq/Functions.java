package dev.remold.lang.jq;

import dev.remold.lang.jq.Syntax.Kind;
import dev.remold.spi.Diagnostic;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Compiles definitions and calls. A function that does not call itself is inlined, so that {@code map(f)} is as fast,
 * and as plain to the planner, as {@code [.[] | f]}.
 */
final class Functions {
    /** Inlining can double the size of a program at each level, so it stops here. */
    private static final int INLINE_NODES = 20_000;

    private final Compiler compiler;

    Functions(Compiler compiler) {
        this.compiler = compiler;
    }

    static String signature(Syntax function) {
        return function.text() + "/" + function.allButLast().size();
    }

    Scope define(List<Syntax> functions, Scope outer) {
        Scope scope = outer;
        for (Syntax function : functions) {
            Scope.Defined defined = new Scope.Defined(function, scope, new Calls.Body());
            scope = scope.with(signature(function), defined);
            Scope inner = scope;
            for (Syntax parameter : function.allButLast()) {
                inner = inner.withSlot(parameter.text() + "/0");
            }
            defined.body().code = body(function, 0, inner);
        }
        return scope;
    }

    /** The body inside the bindings of its {@code $parameters} from this one on. */
    private Node body(Syntax function, int parameter, Scope scope) {
        Syntax next = function.part(parameter);
        if (parameter == function.parts().size() - 1) {
            return compiler.compile(next, scope);
        }
        if (next.kind() != Kind.VARIABLE) {
            return body(function, parameter + 1, scope);
        }
        Node argument = call(Syntax.of(Kind.CALL, next.text(), next.span()), scope);
        return compiler.variables.bind(next.text(), argument, scope, inner -> body(function, parameter + 1, inner));
    }

    Node call(Syntax call, Scope scope) {
        String signature = call.text() + "/" + call.parts().size();
        Scope.Meaning meaning = scope.find(signature);
        if (meaning instanceof Scope.Inlined argument) {
            return compiler.compile(argument.syntax(), argument.caller().at(scope.depth()));
        }
        if (meaning instanceof Scope.Slot argument) {
            return new Calls.Argument(scope.hopsTo(argument));
        }
        if (meaning instanceof Scope.Defined function) {
            return callDefined(function, call, scope);
        }
        if (!Library.holds(call.span()) && compiler.host.jqFunctions().containsKey(signature)) {
            return HostFunction.of(compiler.host, signature, compiler.compile(call.parts(), scope));
        }
        Syntax fromLibrary = Library.find(signature);
        if (fromLibrary != null) {
            return inline(fromLibrary, Scope.EMPTY, call, scope);
        }
        Node builtin = Builtins.create(signature, compiler.compile(call.parts(), scope), compiler);
        return builtin != null ? builtin : unknown(call, signature, scope);
    }

    private Node callDefined(Scope.Defined function, Syntax call, Scope scope) {
        Calls.Body body = function.body();
        body.recursive |= body.code == null;
        int hops = scope.depth() - function.home().depth();
        if (body.code != null && hops == 0 && call.parts().isEmpty()) {
            return body.code;
        }
        Node[] arguments = compiler.compile(call.parts(), scope); // Finds the mistakes in one that is never used.
        return body.recursive || compiler.nodes() > INLINE_NODES
                ? new Calls.Call(body, hops, arguments)
                : inline(function.syntax(), function.home(), call, scope);
    }

    private Node inline(Syntax function, Scope home, Syntax call, Scope caller) {
        Scope inner = home.at(caller.depth());
        for (int i = 0; i < call.parts().size(); i++) {
            inner = inner.with(function.part(i).text() + "/0", new Scope.Inlined(call.part(i), caller));
        }
        return body(function, 0, inner);
    }

    private Node unknown(Syntax call, String signature, Scope scope) {
        Set<String> signatures = new TreeSet<>(Builtins.signatures());
        signatures.addAll(compiler.host.jqFunctions().keySet());
        signatures.addAll(scope.known());
        signatures.removeIf(each -> !each.contains("/"));
        List<String> sameName = signatures.stream()
                .filter(each -> each.startsWith(call.text() + "/"))
                .toList();
        Source.Span name = new Source.Span(
                call.span().source(),
                call.span().start(),
                call.span().start() + call.text().length());
        Diagnostic mistake = name.diagnostic("unknown function \"" + signature + "\"");
        return compiler.refuse(
                sameName.isEmpty()
                        ? mistake.withHelp("for a field, write ." + call.text())
                                .suggesting(
                                        call.text(),
                                        signatures.stream()
                                                .map(each -> each.substring(0, each.indexOf('/')))
                                                .toList())
                        : mistake.withHelp(
                                "there is " + String.join(" and ", sameName) + "; arguments are separated by \";\""));
    }
}
