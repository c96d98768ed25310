package dev.remold.lang.jq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.Demand;
import dev.remold.json.Json;
import dev.remold.json.JsonArray;
import dev.remold.lang.jq.Computation.Binary;
import dev.remold.lang.jq.Computation.Literal;
import dev.remold.lang.jq.Computation.Unary;
import dev.remold.spi.DataException;
import dev.remold.spi.Host;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The builtins that are written in Java. A switch, unlike a table, links only the code that a rule calls. */
final class Builtins {
    /** The public ones among the cases here and in {@link Maths}, by arity. */
    private static final List<String> NAMES = List.of("""
            acos acosh ascii_downcase ascii_upcase asin asinh atan atanh builtins cbrt ceil cos cosh debug empty env \
            erf erfc error exp exp10 exp2 explode expm1 fabs floor frexp from_entries fromjson gamma get_jq_origin \
            get_prog_origin get_search_list gmtime halt halt_error have_decnum have_literal_numbers implode infinite \
            input_filename input_line_number is_array_of_objects isinfinite isnan isnormal j0 j1 keys keys_unsorted \
            length lgamma lgamma_r log log10 log1p log2 logb ltrim max min mktime modf modulemeta nan nearbyint now \
            reverse rint round rtrim significand sin sinh sort sqrt stderr tan tanh tgamma to_entries toboolean \
            tojson tonumber tostring trim trunc type unique utf8bytelength y0 y1""", """
            bsearch contains del delpaths endswith first format getpath group_by has join ltrimstr max_by min_by \
            path rtrimstr sort_by split startswith strflocaltime strftime strptime unique_by""", """
            atan2 copysign drem fdim fmax fmin fmod hypot jn ldexp nextafter nexttoward pow remainder scalb scalbln \
            setpath split test yn""", "fma");

    /** {@code length}, which the planner knows apart. */
    static final class Length extends Unary {
        Length() {
            super(Values::length);
        }

        @Override
        Demand reads(Demand output) {
            return Demand.ofElements(Demand.TYPE);
        }
    }

    /** {@code reverse}, which the planner knows apart. */
    static final class Reverse extends Unary {
        Reverse() {
            super(Values::reverse);
        }

        @Override
        Demand reads(Demand output) {
            return Demand.ofElements(output.element());
        }
    }

    private Builtins() {}

    /** Every function that a program may call without defining it. */
    static List<String> signatures() {
        List<String> signatures = new ArrayList<>(Library.signatures());
        for (int arity = 0; arity < NAMES.size(); arity++) {
            for (String name : NAMES.get(arity).split(" ", -1)) {
                signatures.add(name + "/" + arity);
            }
        }
        signatures.removeIf(signature -> signature.startsWith("_"));
        Collections.sort(signatures);
        return signatures;
    }

    /** The node for a call, or null when there is no such builtin. */
    static @Nullable Node create(String signature, Node[] arguments, Compiler compiler) {
        UnaryOperator<JsonNode> unary = ofInput(signature);
        if (unary != null) {
            return new Unary(unary);
        }
        BinaryOperator<JsonNode> binary = ofInputAndArgument(signature);
        if (binary != null) {
            return new Binary(new Access.Identity(), arguments[0], binary);
        }
        JsonNode constant = constant(signature, compiler.host);
        return constant != null ? new Literal(constant) : special(signature, arguments, compiler);
    }

    private static @Nullable UnaryOperator<JsonNode> ofInput(String signature) {
        return switch (signature) {
            case "type/0" -> in -> TextNode.valueOf(Json.typeName(in));
            case "keys/0" -> Values::sortedKeys;
            case "keys_unsorted/0" -> Values::keys;
            case "to_entries/0" -> Values::toEntries;
            case "from_entries/0" -> Values::fromEntries;

            case "is_array_of_objects/0" -> in -> BooleanNode.valueOf(Json.isArrayOfObjects(in));
            case "_without_nulls/0" -> Values::withoutNulls;
            case "tostring/0" -> in -> in.isTextual() ? in : TextNode.valueOf(Texts.toText(in));
            case "tojson/0" -> in -> TextNode.valueOf(Texts.toJson(in));
            case "fromjson/0" -> Texts::fromJson;
            case "tonumber/0" -> Texts::toNumber;
            case "toboolean/0" -> Texts::toBoolean;
            case "utf8bytelength/0" -> Strings::utf8Length;
            case "explode/0" -> Strings::explode;
            case "implode/0" -> Strings::implode;
            case "ascii_downcase/0" -> in -> Strings.flipCase(in, 'A');
            case "ascii_upcase/0" -> in -> Strings.flipCase(in, 'a');
            case "trim/0" -> in -> Strings.trim(in, true, true);
            case "ltrim/0" -> in -> Strings.trim(in, true, false);
            case "rtrim/0" -> in -> Strings.trim(in, false, true);
            case "gmtime/0" -> Dates::gmtime;
            case "mktime/0" -> Dates::mktime;
            case "now/0" -> in -> Results.of(Instant.now().toEpochMilli() / 1e3);
            case "debug/0" -> in -> log(in, "[\"DEBUG:\"," + Texts.toJson(in) + "]\n");
            case "stderr/0" -> in -> log(in, Texts.toText(in));
            case "error/0" ->
                in -> {
                    throw new JqError(in);
                };
            case "_no_input/0" ->
                in -> {
                    throw new JqError("break")
                            .withHelp("input has nothing to read: a rule gets the whole collection as .");
                };
            case "halt/0", "halt_error/0" ->
                in -> {
                    throw new DataException(
                            "the rule halted at " + Json.describe(in), "to leave a record out, use empty");
                };
            default -> null;
        };
    }

    private static JsonNode log(JsonNode in, String text) {
        System.err.writeBytes(text.getBytes(UTF_8));
        System.err.flush();
        return in;
    }

    private static @Nullable BinaryOperator<JsonNode> ofInputAndArgument(String signature) {
        return switch (signature) {
            case "has/1" -> (in, key) -> BooleanNode.valueOf(Values.has(in, key));
            case "contains/1" -> (in, part) -> BooleanNode.valueOf(Values.contains(in, part));
            case "_flatten/1" -> Values::flatten;
            case "bsearch/1" -> Values::binarySearch;
            case "delpaths/1" -> Paths::delete;
            case "startswith/1" -> (in, prefix) -> BooleanNode.valueOf(Strings.startsWith(in, prefix));
            case "endswith/1" -> (in, suffix) -> BooleanNode.valueOf(Strings.endsWith(in, suffix));
            case "ltrimstr/1" -> Strings::withoutPrefix;
            case "rtrimstr/1" -> Strings::withoutSuffix;
            case "split/1" -> Strings::split;
            case "join/1" -> Strings::join;
            case "_strindices/1" -> Strings::indices;
            case "format/1" -> Formats::apply;
            case "strptime/1" -> new Dates()::parse;
            case "strftime/1", "strflocaltime/1" -> {
                Dates dates = new Dates();
                yield (in, pattern) -> dates.format(in, pattern, signature);
            }
            default -> null;
        };
    }

    private static @Nullable JsonNode constant(String signature, Host host) {
        return switch (signature) {
            case "null/0", "input_filename/0", "get_jq_origin/0", "get_prog_origin/0" -> NullNode.instance;
            case "true/0", "have_decnum/0", "have_literal_numbers/0" -> BooleanNode.TRUE;
            case "false/0" -> BooleanNode.FALSE;
            case "nan/0" -> Results.of(Double.NaN);
            case "infinite/0" -> Results.of(Double.POSITIVE_INFINITY);
            case "input_line_number/0" -> new LongNode(0);
            case "builtins/0" -> texts(signatures());
            case "get_search_list/0" -> texts(host.moduleFolders());
            default -> null;
        };
    }

    private static JsonNode texts(List<?> items) {
        return JsonArray.copyOf(
                items.stream().map(item -> TextNode.valueOf(item.toString())).toList());
    }

    private static @Nullable Node special(String signature, Node[] arguments, Compiler compiler) {
        Node key = arguments.length == 0 ? null : arguments[0];
        return switch (signature) {
            case "empty/0" -> new Flow.Empty();
            case "../0" -> new Access.Descend();
            case "length/0" -> new Length();
            case "reverse/0" -> new Reverse();
            case "env/0" -> compiler.variables.environment();
            case "modulemeta/0" -> {
                Host host = compiler.host;
                yield new Unary(name -> new Modules(new Compiler(host)).describe(name));
            }
            case "path/1" -> new Computation.PathOf(arguments[0]);
            case "getpath/1" -> new Access.GetPath(arguments[0]);
            case "setpath/2" ->
                new Computation.Combine(
                        last -> Paths.set(last[2], last[1], last[0]),
                        arguments[1],
                        arguments[0],
                        new Access.Identity());
            case "del/1" -> Update.delete(arguments[0]);
            case "first/1" -> Escapes.Take.first(arguments[0]);
            case "_walk_inside/1" -> new WalkInside(arguments[0]);
            case "_take/2" -> Escapes.Take.atMost(arguments[0], arguments[1]);
            case "_range/2" -> new Computation.Range(arguments[0], arguments[1]);
            case "sort/0", "sort_by/1" -> new Keyed(Keyed.Kind.SORT, key);
            case "group_by/1" -> new Keyed(Keyed.Kind.GROUP, key);
            case "unique/0", "unique_by/1" -> new Keyed(Keyed.Kind.UNIQUE, key);
            case "min/0", "min_by/1" -> new Keyed(Keyed.Kind.MIN, key);
            case "max/0", "max_by/1" -> new Keyed(Keyed.Kind.MAX, key);
            case "test/2", "split/2", "_matches/2", "_substitute/3" -> Regexes.create(signature, arguments);
            case "_regex/1" -> Regexes.half(arguments[0], 0);
            case "_flags/1" -> Regexes.half(arguments[0], 1);
            default -> Maths.create(signature, arguments);
        };
    }
}
