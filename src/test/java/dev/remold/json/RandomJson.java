package dev.remold.json;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded JSON text in every spelling that JSON allows. */
public final class RandomJson {
    private static final List<String> PIECES = List.of(
            "a",
            "b",
            "id",
            "a_rather_long_name_",
            " ",
            "é",
            "東",
            "🙂",
            "\\n",
            "\\\"",
            "\\\\",
            "\\/",
            "\\u0061",
            "\\u00e9",
            "\\u001F",
            "\\ud83d\\ude42",
            "},{",
            "]",
            ":",
            "\\t",
            "\u007f");
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "-0",
            "7",
            "-12",
            "2.0",
            "1.50",
            "-0.0",
            "1e5",
            "1E-7",
            "2.5e+300",
            "1e400",
            "9007199254740993",
            "-9223372036854775808",
            "123456789012345678901234567890",
            "0.1234567890123456789012");

    private final Random random;
    private final boolean spaced;

    public RandomJson(Random random, boolean spaced) {
        this.random = random;
        this.spaced = spaced;
    }

    public String value(int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 5)) {
            case 0 -> pick(SCALARS);
            case 1 -> string();
            case 2 -> container("[", "]", () -> value(depth - 1));
            default -> object(depth);
        };
    }

    public String object(int depth) {
        return container("{", "}", () -> string() + space() + ":" + space() + value(depth - 1));
    }

    public String space() {
        return spaced ? pick(List.of("", "", " ", "\n", "\r\n\t", "\n  ")) : "";
    }

    private String container(String open, String close, Supplier<String> item) {
        return Stream.generate(() -> item.get() + space())
                .limit(random.nextInt(5))
                .collect(Collectors.joining("," + space(), open + space(), close));
    }

    public String string() {
        return Stream.generate(() -> pick(PIECES)).limit(random.nextInt(4)).collect(Collectors.joining("", "\"", "\""));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
