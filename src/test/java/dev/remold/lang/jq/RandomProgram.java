package dev.remold.lang.jq;

import dev.remold.lang.QueryHarness;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** Makes programs from the whole grammar, and inputs that their paths often find something in. */
final class RandomProgram {
    private static final String[] SCALARS = {
        "null",
        "true",
        "false",
        "0",
        "1",
        "2",
        "3",
        "-1",
        "10",
        "2.5",
        "-0.25",
        "1.50",
        "\"\"",
        "\"a\"",
        "\"b\"",
        "\"a,b\"",
        "\"12\"",
        "\" Ab é\"",
        "\"x😀y\"",
        "\"2021-11-09T08:05:03Z\""
    };

    private static final String[] PLAIN = """
            length utf8bytelength keys keys_unsorted values nulls numbers strings arrays objects iterables scalars \
            booleans type not add any all flatten floor ceil round sqrt abs fabs tostring tojson fromjson tonumber \
            toboolean ascii_downcase ascii_upcase explode implode trim ltrim rtrim sort unique min max reverse \
            to_entries from_entries paths tostream transpose first last empty error recurse isnan isinfinite \
            isnormal finites todate fromdate gmtime mktime combinations @text @json @csv @tsv @html @uri @sh \
            @base64 .. . . .a .b .[0] .[] .[]? .a? .[1:] .[:-1] .[-1]""".split(" ", -1);

    /** In these, F is any expression, P a path, K a key, R a regular expression, S a scalar, and B may use $v. */
    private static final String[] FORMS = """
            F | F;F | F;F | F;F | F;F, F;F, F;[F];[F];{a: F, b: F};{(F): F};{a, "c": F};F + F;F - F;F * S;F / F;F % F;\
            F == F;F != F;F < F;F >= F;F and F;F or F;F // F;-F;F?;try F;try F catch F;try F catch .;"<\\(F)|\\(F)>";\
            @json "v=\\(F)";if F then F else F end;if F then F end;if F then F elif F then F else F end;F[K];F[K]?;\
            F[]?;F[F];F[S:S];F as $v | B;F as $v | B;F as [$v, $w] | [B, $w];F as {a: $v, $b} | [B, $b];\
            [F as [$v] ?// {a: $v} ?// $v | B];reduce F as $v (first(F)§ B);reduce .[]? as [$v] (S§ B);foreach F as $v (first(F)§ B);\
            foreach F as $v (S§ B§ B);label $l | F | if F then break $l end;def f: F§ f | f;def f(g): [g] | g§ f(F);\
            def f($v): B§ f(F);def f(g§ $n): if $n > 0 then g | f(g§ $n - 1) end§ f(F§ 2);\
            P = F;P |= F;P |= F;P += F;P -= F;P //= F;P |= empty;del(P);del(P);path(P);[path(P)];pick(P);[paths(F)];\
            getpath([K, K]);setpath([K, K]§ F);delpaths([[K], [K, K]]);map(F);map(F);map_values(F);select(F);\
            with_entries(.value |= F);with_entries(select(.key | F));walk(F);sort_by(F);group_by(F);unique_by(F);\
            min_by(F);max_by(F);any(F);all(F);any(F§ F);add(F);first(F);[last(F)];limit(2§ F);skip(1§ F);nth(1§ F);\
            isempty(F);range(3);range(S§ 4);range(0§ 5§ 2);limit(4§ recurse(.[]?) | F);limit(3§ repeat(F, 1));\
            has(K);in(F);contains(F);inside(F);indices(F);index(S);rindex(S);\
            startswith(S);endswith(F);ltrimstr(S);rtrimstr(S);split(S);join(S);flatten(1);IN(F);INDEX(F);\
            fromstream(F | tostream);[1 | truncate_stream(F | tostream)];test(R);test(R§ "i");[match(R§ "g")];\
            capture(R);[scan(R)];split(R§ null);sub(R§ F);gsub(R§ "<\\(.x)>");pow(F§ 2);tojson | fromjson""".split(";", -1);

    private static final String[] PATHS = {
        ".[K]",
        ".[K]",
        ".[K]?",
        ".a",
        ".b",
        ".[]",
        ".[]?",
        ".[1:]",
        "..",
        ".",
        "P | P",
        "P | P",
        "P, P",
        "P[K]",
        "P | select(F)",
        "if F then P else P end",
        "P // P",
        "first(P)",
        "P?",
        "getpath([K, K])",
        "F as $v | P",
        ".[F | scalars]",
        "P | numbers",
        "limit(2; P)"
    };

    private final Random random;

    RandomProgram(Random random) {
        this.random = random;
    }

    String program() {
        return expression(1 + random.nextInt(3), false);
    }

    private String expression(int depth, boolean bound) {
        if (depth <= 0 || random.nextInt(6) == 0) {
            int kind = random.nextInt(10);
            return bound && kind < 3 ? "$v" : kind < 7 ? pick(PLAIN) : kind < 9 ? pick(SCALARS) : value(2);
        }
        return fill(pick(FORMS).replace('§', ';'), depth - 1, bound);
    }

    private String fill(String form, int depth, boolean bound) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < form.length(); i++) {
            boolean alone = i + 1 == form.length() || !Character.isLetter(form.charAt(i + 1));
            text.append(
                    switch (alone ? form.charAt(i) : ' ') {
                        case 'F' -> "(" + expression(depth, bound) + ")";
                        case 'B' -> "(" + expression(depth, true) + ")";
                        case 'P' ->
                            "(" + fill(PATHS[random.nextInt(depth < 0 ? 7 : PATHS.length)], depth - 1, bound) + ")";
                        case 'K' -> pick("\"a\"", "\"b\"", "\"c\"", "0", "1", "-1", "3");
                        case 'R' ->
                            pick("\"a\"", "\"(?<x>[a-b])\"", "\"\\\\d+\"", "\"(a)|(,)\"", "\"^.\"", "\"\\\\s+|-\"");
                        case 'S' -> "(" + pick(SCALARS) + ")";
                        default -> String.valueOf(form.charAt(i));
                    });
        }
        return text.toString();
    }

    String value(int depth) {
        if (depth == 0 || random.nextInt(4) == 0) {
            return pick(SCALARS);
        }
        boolean array = random.nextBoolean();
        StringJoiner parts = array ? new StringJoiner(",", "[", "]") : new StringJoiner(",", "{", "}");
        for (String key : List.of("\"b\":", "\"a\":", "\"c\":")) {
            if (random.nextInt(4) > 0) {
                parts.add((array ? "" : key) + value(depth - 1));
            }
        }
        return parts.toString();
    }

    private String pick(String... choices) {
        return QueryHarness.pick(random, choices);
    }
}
