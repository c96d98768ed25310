package dev.remold.lang.jq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.lang.jq.Computation.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.joni.Region;
import org.jspecify.annotations.Nullable;

/** The builtins that use a regular expression. One instance serves one call in a program. */
final class Regexes {
    private static final String[] MATCH = {"offset", "length", "string", "captures"};
    private static final String[] GROUP = {"offset", "length", "string", "name"};
    private static final String[] EMPTY_GROUP = {"offset", "string", "length", "name"};

    /** The expression that this call used last. Threads may replace it at any time, as it is immutable. */
    private @Nullable Regex last;

    private Regexes(Node pattern, Node flags) {
        if (pattern instanceof Literal text && flags instanceof Literal letters) {
            last = regex(text.value, letters.value); // A mistake in a constant shows on loading.
        }
    }

    static Node create(String signature, Node[] arguments) {
        Node flags = arguments[arguments.length - 1];
        Regexes call = new Regexes(arguments[0], flags);
        if (signature.equals("_substitute/3")) {
            return call.new Substitution(arguments[0], arguments[1], flags);
        }
        BiFunction<Regex, byte[], JsonNode> function =
                switch (signature) {
                    case "test/2" -> (regex, text) -> BooleanNode.valueOf(regex.test(text));
                    case "split/2" -> Regexes::split;
                    default -> Regexes::matches;
                };
        return new Computation.Combine(
                values -> {
                    byte[] text = subject(values[2]);
                    return function.apply(call.regex(values[1], values[0]), text);
                },
                flags,
                arguments[0],
                new Access.Identity());
    }

    /** One half of the argument of {@code test/1} and its like, which is an expression or {@code [expression, flags]}. */
    static Node half(Node argument, int index) {
        return Computation.Combine.folded(
                values -> {
                    JsonNode value = values[0];
                    if (!value.isTextual() && !(value.isArray() && !value.isEmpty())) {
                        throw new JqError(Json.typeName(value) + " not a string or array");
                    }
                    return Paths.index(value.isArray() ? value : JsonArray.wrap(value), new LongNode(index));
                },
                argument);
    }

    private Regex regex(JsonNode pattern, JsonNode flags) {
        if (!pattern.isTextual() || !(flags.isTextual() || flags.isNull())) {
            throw JqError.about(pattern.isTextual() ? flags : pattern, "is not a string");
        }
        String letters = flags.isNull() ? "" : flags.textValue();
        Regex regex = last;
        if (regex == null || !regex.pattern.equals(pattern.textValue()) || !regex.flags.equals(letters)) {
            regex = new Regex(pattern.textValue(), letters);
            last = regex;
        }
        return regex;
    }

    private static byte[] subject(JsonNode value) {
        if (!value.isTextual()) {
            throw JqError.about(value, "cannot be matched, as it is not a string");
        }
        return value.textValue().getBytes(UTF_8);
    }

    private static JsonNode part(byte[] text, int start, int end) {
        return start < 0 ? NullNode.instance : TextNode.valueOf(new String(text, start, end - start, UTF_8));
    }

    private static JsonNode split(Regex regex, byte[] text) {
        List<JsonNode> parts = new ArrayList<>();
        int start = 0;
        for (Region match : regex.find(text, true)) {
            parts.add(part(text, start, match.getBeg(0)));
            start = match.getEnd(0);
        }
        parts.add(part(text, start, text.length));
        return JsonArray.copyOf(parts);
    }

    private static JsonNode matches(Regex regex, byte[] text) {
        List<JsonNode> matches = new ArrayList<>();
        int previous = 0;
        long offset = 0;
        for (Region match : regex.find(text)) {
            int start = match.getBeg(0);
            offset += codePoints(text, previous, start);
            previous = start;
            JsonNode[] groups = new JsonNode[regex.groups() - 1];
            for (int group = 1; group < regex.groups(); group++) {
                int from = match.getBeg(group);
                int to = match.getEnd(group);
                JsonNode at = new LongNode(from < 0 ? -1 : offset + codePoints(text, start, from));
                JsonNode length = new LongNode(from < 0 ? 0 : codePoints(text, from, to));
                groups[group - 1] = from < 0 || from == to
                        ? object(EMPTY_GROUP, at, part(text, from, to), length, regex.name(group))
                        : object(GROUP, at, length, part(text, from, to), regex.name(group));
            }
            matches.add(object(
                    MATCH,
                    new LongNode(offset),
                    new LongNode(codePoints(text, start, match.getEnd(0))),
                    part(text, start, match.getEnd(0)),
                    JsonArray.wrap(groups)));
        }
        return JsonArray.copyOf(matches);
    }

    private static JsonNode object(String[] names, JsonNode... values) {
        return JsonObject.wrap(names, values);
    }

    /** Negative when {@code to} comes first, as for a group inside a look-behind. */
    private static int codePoints(byte[] text, int from, int to) {
        int count = 0;
        for (int i = Math.min(from, to); i < Math.max(from, to); i++) {
            count += Regex.isContinuation(text[i]) ? 0 : 1;
        }
        return from <= to ? count : -count;
    }

    /** {@code sub}. The replacement sees the named groups, and its nth outputs make the nth result. */
    private final class Substitution extends Node {
        private final Node pattern;
        private final Node replacement;
        private final Node flags;

        /** The pattern and the flags are constants or variables. */
        Substitution(Node pattern, Node replacement, Node flags) {
            super(replacement.single ? Count.ONE : Count.ANY);
            this.pattern = pattern;
            this.replacement = replacement;
            this.flags = flags;
        }

        @Override
        JsonNode one(JsonNode in, Env env) {
            return results(in, env).get(0);
        }

        @Override
        Rest many(JsonNode in, Env env, Sink<JsonNode> out) {
            return Rest.none(results(in, env).stream().allMatch(out::accept));
        }

        private List<JsonNode> results(JsonNode in, Env env) {
            try {
                byte[] text = subject(in);
                Regex regex = regex(requireNonNull(pattern.one(in, env)), requireNonNull(flags.one(in, env)));
                List<JsonNode> results = new ArrayList<>(1);
                int done = 0;
                for (Region match : regex.find(text)) {
                    JsonNode gap = part(text, done, match.getBeg(0));
                    List<JsonNode> inserts = replacement.all(named(regex, text, match), env);
                    for (int i = 0; i < inserts.size(); i++) {
                        if (i == results.size()) {
                            results.add(NullNode.instance);
                        }
                        results.set(i, Operators.add(results.get(i), Operators.add(gap, inserts.get(i))));
                    }
                    done = match.getEnd(0);
                }
                JsonNode rest = part(text, done, text.length);
                results.replaceAll(result -> Operators.add(result, rest));
                return results.isEmpty() ? List.of(in) : results;
            } catch (JqError e) {
                throw placed(e);
            }
        }

        private static JsonNode named(Regex regex, byte[] text, Region match) {
            JsonObject groups = JsonObject.empty();
            for (int group = 1; group < regex.groups(); group++) {
                if (regex.name(group).isTextual()) {
                    groups = groups.with(
                            regex.name(group).textValue(), part(text, match.getBeg(group), match.getEnd(group)));
                }
            }
            return groups;
        }
    }
}
