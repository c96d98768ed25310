package dev.remold.step.sifter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.remold.lang.template.Template;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Host;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** {@code regexReplace}, on RE2, which takes linear time whatever the pattern. */
final class RegexReplace {
    /** A tag of the template, or a dollar sign and what it stands for. */
    private static final java.util.regex.Pattern SPECIAL = java.util.regex.Pattern.compile(
            "\\{\\{.*?}}|\\$(?:(\\$)|\\{(\\w+)}|(\\d+|\\w+))", java.util.regex.Pattern.DOTALL);

    private static final int NO_GROUP = -1;

    /** Text, and the group after it. What a template takes from the record stays text, dollar signs too. */
    private record Piece(Function<JsonNode, String> text, int group) {}

    private final Pattern pattern;
    private final List<Piece> pieces;

    private RegexReplace(Options options) {
        pattern = options.parse("regex", RegexReplace::pattern);
        pieces = options.has("replace") ? options.parse("replace", text -> pieces(text, options.host)) : List.of();
    }

    static Step compile(Options options) {
        String field = options.name("field");
        RegexReplace step = new RegexReplace(options);
        return ObjectStep.onText(
                "regexReplace",
                field,
                options.text("dst", field),
                (text, record, output) -> TextNode.valueOf(step.replace(text, record)));
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new RuleException(Diagnostic.of("bad regular expression: " + e.getDescription())
                    .withExcerpt(text, 0, text.length())
                    .withHelp("the syntax is RE2's, which has no look-around and no back-references"));
        }
    }

    private List<Piece> pieces(String written, Host host) {
        Template whole = Template.compile(written, host.parameters());
        String text = whole.usesRow() ? written : whole.render(NullNode.instance);
        List<Piece> found = new ArrayList<>();
        BiConsumer<String, Integer> add = (plain, group) -> found.add(new Piece(
                whole.usesRow() ? Template.compile(plain, host.parameters())::render : record -> plain, group));
        int done = 0;
        for (var special = SPECIAL.matcher(text); special.find(); ) {
            if (special.group(1) != null) {
                add.accept(text.substring(done, special.start() + 1), NO_GROUP);
                done = special.end();
            } else if (text.charAt(special.start()) == '$') {
                String name = special.group(2) != null ? special.group(2) : special.group(3);
                add.accept(text.substring(done, special.start()), group(name, text, special.start(), special.end()));
                done = special.end();
            }
        }
        add.accept(text.substring(done), NO_GROUP);
        return found;
    }

    private int group(String name, String text, int start, int end) {
        Integer number = name.matches("\\d{1,9}")
                ? Integer.valueOf(name)
                : pattern.namedGroups().get(name);
        if (number == null || number > pattern.groupCount()) {
            throw new RuleException(Diagnostic.of("the regular expression has no group " + name)
                    .withExcerpt(text, start, end)
                    .withHelp("groups are written $1, ${1} or ${name}, and a dollar sign is $$"));
        }
        return number;
    }

    private String replace(String text, JsonNode record) {
        Matcher match = pattern.matcher(text);
        StringBuilder result = new StringBuilder();
        int done = -1;
        for (int from = 0; from <= text.length() && match.find(from); ) {
            // As in Go, an empty match right after another match does not count.
            if (match.end() > done) {
                result.append(text, Math.max(0, done), match.start());
                for (Piece piece : pieces) {
                    String group = piece.group == NO_GROUP ? null : match.group(piece.group);
                    result.append(piece.text.apply(record)).append(group == null ? "" : group);
                }
                done = match.end();
            }
            from = done == text.length() ? done + 1 : match.start() < done ? done : text.offsetByCodePoints(done, 1);
        }
        return done < 0 ? text : result.append(text, done, text.length()).toString();
    }
}
