package dev.remold.convert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.YamlComposer.Bounds;
import dev.remold.convert.YamlNode.Mapping;
import dev.remold.convert.YamlNode.Member;
import dev.remold.convert.YamlNode.Scalar;
import dev.remold.convert.YamlNode.Sequence;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Nesting;
import dev.remold.spi.DataException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads one YAML 1.1 document. A key written twice is an error. */
public final class YamlReader {
    private YamlReader() {}

    /** The text's value, or a {@link DataException}. Keys count as written. */
    public static JsonNode parse(String text) {
        try {
            return toJson(new YamlComposer(text, Bounds.ofData(Nesting.limit())).document(), false);
        } catch (YamlFault fault) {
            throw new DataException(fault.diagnostic().withExcerpt(text, fault.index(), fault.index()));
        }
    }

    /** The nodes of rules in YAML or JSON, or a {@link YamlFault}. Aliases may stand for {@code maxAliased} values. */
    public static YamlNode compose(String text, int maxAliased) {
        Bounds bounds = new Bounds(
                Nesting.DEFAULT, "nest less", maxAliased, "use fewer, or raise the limit with --max-rules-mb");
        YamlNode json = text.stripLeading().startsWith("{") ? JsonComposer.document(text) : null;
        return json == null ? new YamlComposer(text, bounds).document() : json;
    }

    /**
     * The node with YAML's types, or a {@link YamlFault}.
     *
     * @param template whether the {@code cases} of a {@code switch} become {@code [key, value]} pairs when their keys
     *     are not all text
     */
    public static JsonNode toJson(YamlNode node, boolean template) {
        if (node instanceof Scalar scalar) {
            return value(scalar);
        }
        List<JsonNode> values = new ArrayList<>();
        if (node instanceof Sequence sequence) {
            for (YamlNode item : sequence.items()) {
                values.add(toJson(item, template));
            }
            return JsonArray.copyOf(values);
        }
        boolean isSwitch =
                template && node.get("$") instanceof Scalar rule && rule.text().equals("switch");
        Set<String> names = new LinkedHashSet<>();
        for (Member member : ((Mapping) node).members()) {
            if (!names.add(member.key().text())) {
                throw repeated(member.key());
            }
            boolean isCases = isSwitch && member.key().text().equals("cases");
            values.add(isCases ? cases(member.value()) : toJson(member.value(), template));
        }
        return JsonObject.wrap(names.toArray(new String[0]), values.toArray(new JsonNode[0]));
    }

    private static JsonNode cases(YamlNode node) {
        if (node instanceof Mapping cases
                && !cases.members().stream().allMatch(each -> each.key().isText())) {
            return JsonArray.copyOf(cases.members().stream()
                    .map(each -> JsonArray.wrap(value(each.key()), toJson(each.value(), true)))
                    .toList());
        }
        return toJson(node, true);
    }

    static JsonNode value(Scalar scalar) {
        try {
            return scalar.value();
        } catch (DataException e) {
            throw new YamlFault(e.diagnostic().message(), e.diagnostic().help(), scalar.start());
        }
    }

    static YamlFault repeated(Scalar key) {
        return new YamlFault(
                "the key \"" + key.text() + "\" is given twice", "join the two, or remove one", key.start());
    }
}
