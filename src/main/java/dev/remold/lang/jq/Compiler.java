package dev.remold.lang.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.lang.jq.Computation.Binary;
import dev.remold.lang.jq.Computation.Combine;
import dev.remold.lang.jq.Computation.Literal;
import dev.remold.lang.jq.Computation.Unary;
import dev.remold.lang.jq.Source.Span;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns syntax into nodes, and collects the mistakes. {@link Functions} and {@link Variables} resolve the names. */
final class Compiler {
    private static final int MAX_NODES = 1_000_000;

    final Host host;
    final Functions functions = new Functions(this);
    final Variables variables = new Variables(this);

    private final Set<Diagnostic> mistakes = new LinkedHashSet<>();

    /** The innermost expression that the user wrote, which also stands for the library code that it calls. */
    private @Nullable Span written;

    private int nodes;

    Compiler(Host host) {
        this.host = host;
    }

    /** How many expressions have been compiled, inlined ones included. */
    int nodes() {
        return nodes;
    }

    /** Throws the mistakes found so far. */
    void check() {
        if (!mistakes.isEmpty()) {
            throw new RuleException(List.copyOf(mistakes));
        }
    }

    /** A mistake in the expression that is being compiled. */
    Diagnostic diagnostic(String message) {
        return requireNonNull(written).diagnostic(message);
    }

    /** Notes a mistake, and gives a node to go on with. */
    Node refuse(Diagnostic mistake) {
        mistakes.add(mistake);
        return new Flow.Empty();
    }

    <N extends Node> N placed(N node) {
        node.span = node.span == null ? written : node.span;
        return node;
    }

    Node compile(Syntax syntax, Scope scope) {
        if (++nodes > MAX_NODES) {
            throw new RuleException("the expression has more than " + MAX_NODES + " parts");
        }
        Span outer = written;
        written = Library.holds(syntax.span()) ? outer : syntax.span();
        try {
            return placed(node(syntax, scope));
        } catch (JqError constantFails) {
            return refuse(diagnostic(constantFails.value.asText()));
        } finally {
            written = outer;
        }
    }

    Node[] compile(List<Syntax> parts, Scope scope) {
        Node[] compiled = new Node[parts.size()];
        for (int i = 0; i < compiled.length; i++) {
            compiled[i] = compile(parts.get(i), scope);
        }
        return compiled;
    }

    private Node node(Syntax syntax, Scope scope) {
        return switch (syntax.kind()) {
            case IDENTITY -> new Access.Identity();
            case NUMBER -> new Literal(Texts.toNumber(TextNode.valueOf(syntax.text())));
            case STRING -> new Literal(TextNode.valueOf(syntax.text()));
            case FORMAT -> new Unary(Formats.named(syntax.text()));
            case VARIABLE -> variables.read(syntax, scope);
            case INDEX -> index(syntax, scope);
            case BIND -> variables.bind(syntax, scope);
            case REDUCE, FOREACH -> variables.loop(syntax, scope);
            case LABEL -> new Escapes.Label(compile(syntax.last(), scope.withSlot("*" + syntax.text())));
            case BREAK ->
                scope.find("*" + syntax.text()) instanceof Scope.Slot label
                        ? new Escapes.Break(scope.hopsTo(label))
                        : refuse(diagnostic("there is no label $" + syntax.text() + " around this break"));
            case CALL -> functions.call(syntax, scope);
            case DEFINITIONS -> compile(syntax.last(), functions.define(syntax.allButLast(), scope));
            default -> ofParts(syntax, compile(syntax.parts(), scope));
        };
    }

    private Node ofParts(Syntax syntax, Node[] parts) {
        return switch (syntax.kind()) {
            case TEMPLATE -> template(Formats.named(syntax.text()), parts);
            case ITERATE ->
                Flow.Pipe.of(parts[0], placed(new Access.Iterate(!syntax.text().isEmpty())));
            case ARRAY -> parts.length == 0 ? new Literal(JsonArray.empty()) : Computation.Collect.of(parts[0]);
            case OBJECT -> object(parts);
            case PIPE -> pipe(parts);
            case COMMA -> new Flow.Comma(parts);
            case BINARY -> binary(syntax.text(), parts[0], parts[1]);
            case NEGATE ->
                parts[0] instanceof Literal constant && constant.value.isNumber()
                        ? new Literal(Operators.negate(constant.value))
                        : Flow.Pipe.of(parts[0], placed(new Unary(Operators::negate)));
            case IF -> new Flow.If(parts[0], parts[1], parts[2]);
            case TRY -> new Escapes.Try(parts[0], parts.length > 1 ? parts[1] : new Flow.Empty());
            default -> throw new IllegalArgumentException(syntax.kind() + " is no expression");
        };
    }

    private static Node pipe(Node[] stages) {
        Node pipe = stages[stages.length - 1];
        for (int i = stages.length - 2; i >= 0; i--) {
            pipe = Flow.Pipe.of(stages[i], pipe);
        }
        return pipe;
    }

    /** A computed key goes into a variable first, so that an index never needs two inputs. */
    private Node index(Syntax syntax, Scope scope) {
        boolean optional = !syntax.text().isEmpty();
        Node key = compile(syntax.part(1), scope);
        if (!(key instanceof Literal) && !(key instanceof Binding.Variable)) {
            Node index = placed(new Access.Index(new Binding.Variable(0), optional));
            return new Binding.Bind(key, Flow.Pipe.of(compile(syntax.part(0), scope.at(scope.depth() + 1)), index));
        }
        Node target = compile(syntax.part(0), scope);
        if (!(key instanceof Literal name) || !name.value.isTextual()) {
            return Flow.Pipe.of(target, placed(new Access.Index(key, optional)));
        }
        if (target instanceof Variables.EnvironmentObject
                && !host.environmentVariables().containsKey(name.value.textValue())) {
            return refuse(diagnostic("the environment variable " + name.value.textValue() + " is not let in")
                    .withHelp("pass --env " + name.value.textValue()));
        }
        return Flow.Pipe.of(target, placed(new Access.Field(name, optional)));
    }

    /** The last interpolation is the outermost loop, so the parts are combined backwards. */
    private Node template(UnaryOperator<JsonNode> format, Node[] parts) {
        Node[] backwards = new Node[parts.length];
        for (int i = 0; i < parts.length; i++) {
            backwards[parts.length - 1 - i] = i % 2 == 0 ? parts[i] : Flow.Pipe.of(parts[i], placed(new Unary(format)));
        }
        return new Combine(
                texts -> {
                    StringBuilder joined = new StringBuilder();
                    for (int i = texts.length - 1; i >= 0; i--) {
                        joined.append(texts[i].textValue());
                    }
                    return TextNode.valueOf(joined.toString());
                },
                backwards);
    }

    private Node object(Node[] parts) {
        Set<String> names = new LinkedHashSet<>();
        Node[] members = new Node[parts.length / 2];
        for (int i = 0; i < members.length; i++) {
            members[i] = parts[2 * i + 1];
            if (parts[2 * i] instanceof Literal key) {
                names.add(Values.memberName(key.value));
            }
        }
        if (names.size() == members.length) {
            String[] shared = names.toArray(new String[0]);
            return Combine.folded(values -> JsonObject.wrap(shared, values), members);
        }
        for (int i = 0; i < members.length; i++) {
            members[i] = placed(new Combine(
                    pair -> JsonObject.empty().with(Values.memberName(pair[0]), pair[1]), parts[2 * i], members[i]));
        }
        return members.length == 1 ? members[0] : new Combine(Compiler::merge, members);
    }

    private static JsonNode merge(JsonNode[] objects) {
        JsonObject.Builder merged = JsonObject.builder();
        for (JsonNode object : objects) {
            merged.putAll(JsonObject.of(object));
        }
        return merged.build();
    }

    private static Node binary(String operator, Node left, Node right) {
        return switch (operator) {
            case "and" -> new Flow.If(left, truth(right), new Literal(BooleanNode.FALSE));
            case "or" -> new Flow.If(left, new Literal(BooleanNode.TRUE), truth(right));
            case "//" -> new Flow.Alternative(left, right);
            case "|=" -> Update.modify(left, right);
            case "=" -> Update.assign(left, right, (old, given) -> given);
            case "//=" -> Update.assign(left, right, (old, given) -> Values.isTrue(old) ? old : given);
            case "+=", "-=", "*=", "/=", "%=" -> Update.assign(left, right, Operators.named(operator.substring(0, 1)));
            default -> new Binary(left, right, Operators.named(operator));
        };
    }

    private static Node truth(Node node) {
        return new Flow.If(node, new Literal(BooleanNode.TRUE), new Literal(BooleanNode.FALSE));
    }
}
