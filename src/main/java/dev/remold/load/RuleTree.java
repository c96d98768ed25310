package dev.remold.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.json.JsonArray;
import dev.remold.json.JsonObject;
import dev.remold.json.Ordering;
import dev.remold.run.Plan;
import dev.remold.run.Stage;
import dev.remold.spi.Converter;
import dev.remold.spi.Place;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checked rules in the shape of their file, each with its compiled steps. Immutable. */
public sealed interface RuleTree {
    /** The rules in their written form. A rule with an unnamed converter has no {@code transformer}. */
    JsonNode json();

    /** Whether both would be written alike, and hold the same unnamed converters. */
    boolean sameAs(RuleTree other);

    /**
     * One rule, or settings such as {@code meta}.
     *
     * @param title tells the rule from its neighbours in messages
     * @param unnamed a converter that has no name, and so cannot be saved
     * @param transform null unless the rule is a plug-in's transform
     */
    record Leaf(
            JsonNode json,
            List<Step> steps,
            String title,
            Place place,
            @Nullable Converter unnamed,
            @Nullable TransformRule transform)
            implements RuleTree {
        public Leaf(JsonNode json) {
            this(json, List.of(), "", Place.UNKNOWN, null, null);
        }

        @Override
        public boolean sameAs(RuleTree other) {
            return other instanceof Leaf leaf && Objects.equals(unnamed, leaf.unnamed) && identical(json, leaf.json);
        }

        /** Key order and the kind of a number both show in a template's result. */
        private static boolean identical(JsonNode a, JsonNode b) {
            if (!a.isContainerNode() || a.getNodeType() != b.getNodeType()) {
                return Ordering.equal(a, b) && a.isIntegralNumber() == b.isIntegralNumber();
            }
            if (a.isObject()) {
                return Arrays.equals(JsonObject.of(a).names(), JsonObject.of(b).names())
                        && identical(
                                JsonObject.of(a).valueArray(), JsonObject.of(b).valueArray());
            }
            return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> identical(a.get(i), b.get(i)));
        }
    }

    /** A list of rules or of collections. Never empty. */
    record Items(List<RuleTree> items) implements RuleTree {
        @Override
        public JsonNode json() {
            return JsonArray.copyOf(items.stream().map(RuleTree::json).toList());
        }

        @Override
        public boolean sameAs(RuleTree other) {
            return other instanceof Items list
                    && items.size() == list.items.size()
                    && IntStream.range(0, items.size())
                            .allMatch(i -> items.get(i).sameAs(list.items.get(i)));
        }
    }

    /** A block of the kind that {@code blocks.json} calls {@code kind}. */
    record Block(String kind, Map<String, RuleTree> parts) implements RuleTree {
        /** A block without rules; a bucket, collection or project gets the default {@code meta}. */
        public static Block empty(String kind) {
            Block block = new Block(kind, Map.of());
            return Blocks.schema(kind).path("properties").has("meta")
                    ? block.with(
                            "meta",
                            new Leaf(JsonObject.empty()
                                    .with("version", IntNode.valueOf(1))
                                    .with("type", TextNode.valueOf("tikray-" + kind))))
                    : block;
        }

        public Block with(String key, RuleTree part) {
            Map<String, RuleTree> changed = new LinkedHashMap<>();
            for (String name :
                    JsonObject.of(Blocks.schema(kind).path("properties")).names()) {
                RuleTree each = name.equals(key) ? part : parts.get(name);
                if (each != null) {
                    changed.put(name, each);
                }
            }
            return new Block(kind, Collections.unmodifiableMap(changed));
        }

        /** Adds to the end of the list under a key. */
        public Block append(String key, RuleTree item) {
            List<RuleTree> items = new ArrayList<>(items(key));
            items.add(item);
            return with(key, new Items(List.copyOf(items)));
        }

        public List<RuleTree> items(String key) {
            return parts.get(key) instanceof Items list ? list.items() : List.of();
        }

        /** The block under a key, or an empty one. */
        public Block block(String key) {
            return parts.get(key) instanceof Block block
                    ? block
                    : empty(requireNonNull(Blocks.referenced(
                            Blocks.schema(kind).path("properties").path(key))));
        }

        @Override
        public JsonNode json() {
            JsonObject.Builder object = JsonObject.builder();
            parts.forEach((key, part) -> object.add(key, part.json()));
            return object.build();
        }

        @Override
        public boolean sameAs(RuleTree other) {
            return other instanceof Block block
                    && parts.keySet().equals(block.parts.keySet())
                    && parts.entrySet().stream()
                            .allMatch(part -> part.getValue().sameAs(requireNonNull(block.parts.get(part.getKey()))));
        }

        /** The stages of a bucket or collection, in the order of application. */
        public Plan plan() {
            List<Stage> stages = new ArrayList<>();
            addStages(stages);
            return new Plan(stages);
        }

        private void addStages(List<Stage> stages) {
            boolean inBucket = kind.equals("bucket");
            for (Map.Entry<String, RuleTree> part : parts.entrySet()) {
                if (part.getValue() instanceof Leaf leaf) {
                    addStages(leaf, part.getKey(), false, stages);
                } else if (part.getValue() instanceof Block block) {
                    block.addStages(stages);
                    int number = 0;
                    for (RuleTree item : block.items("rules")) {
                        Leaf rule = (Leaf) item;
                        addStages(
                                rule,
                                part.getKey() + " rule " + ++number + " (" + rule.title() + ")",
                                inBucket,
                                stages);
                    }
                }
            }
        }

        private static void addStages(Leaf rule, String name, boolean inBucket, List<Stage> stages) {
            for (Step step : rule.steps()) {
                stages.add(new Stage(step, name, rule.place(), inBucket));
            }
        }
    }
}
