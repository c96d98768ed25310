package dev.remold.lang.transon;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.remold.spi.Converter;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Output;
import dev.remold.spi.RuleException;
import dev.remold.spi.Step;
import java.util.ArrayList;
import java.util.List;

/** Compiles templates. Both methods throw a {@link RuleException} with all mistakes, addressed under {@code key}. */
public final class Transon {
    private Transon() {}

    /** The template as a function of one value. */
    public static Converter converter(JsonNode template, String key) {
        return new Whole(compile(template, key));
    }

    /** The template as steps over a document. A leading {@code map} or {@code filter} streams, also behind keys. */
    public static List<Step> steps(JsonNode template, String key) {
        Template root = compile(template, key);
        List<Template> parts = root instanceof Chain chain && chain.separable() ? chain.steps() : List.of(root);
        List<Step> steps = new ArrayList<>();
        int at = 0;
        for (; at < parts.size() && parts.get(at) instanceof Attr attr && attr.keys() != null; at++) {
            requireNonNull(attr.keys()).forEach(name -> steps.add(new Member(attr, name)));
        }
        int firstLoop = at;
        for (; at < parts.size() && parts.get(at) instanceof Loop loop && loop.streams(); at++) {
            boolean last = at == parts.size() - 1;
            steps.add(loop.readsIndex() ? new CountingLoop(loop, last) : new ParallelLoop(loop, last));
        }
        if (at == firstLoop) {
            return List.of(new Whole(root));
        }
        if (at < parts.size()) {
            steps.add(new Whole(new Chain(parts.subList(at, parts.size()), false)));
        }
        return List.copyOf(steps);
    }

    private static Template compile(JsonNode template, String key) {
        List<Diagnostic> mistakes = new ArrayList<>();
        Template root = new Site(template, List.of(key), new Level(null, false), mistakes).compile();
        if (!mistakes.isEmpty()) {
            throw new RuleException(mistakes);
        }
        return root;
    }

    private record Whole(Template template) implements Step.Whole, Converter {
        @Override
        public JsonNode convert(JsonNode value) {
            return Values.finished(template.evaluate(Scope.root(value)));
        }

        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return convert(document);
        }

        @Override
        public String describe() {
            return "template";
        }
    }

    /** Null stands in for an absent member. The loop that follows refuses both. */
    private record Member(Attr attr, String name) implements Step.Member {
        @Override
        public JsonNode applyToDocument(JsonNode document) {
            return Values.finished(attr.step(document, TextNode.valueOf(name)));
        }

        @Override
        public String describe() {
            return "attr " + name;
        }
    }

    /** Only the last step's results must be free of nothing, since a later one may still drop it. */
    abstract static class StreamedLoop {
        private final Loop loop;
        private final boolean last;

        StreamedLoop(Loop loop, boolean last) {
            this.loop = loop;
            this.last = last;
        }

        final void turn(JsonNode record, long index, Output output) {
            loop.emit(Scope.root(Values.NOTHING).turn(record, index, null), result -> output.emit(checked(result)));
        }

        private JsonNode checked(JsonNode result) {
            return last ? Values.finished(result) : result;
        }

        public final JsonNode applyToDocument(JsonNode document) {
            return checked(loop.evaluate(Scope.root(document)));
        }

        public final String describe() {
            return loop.name();
        }

        public final boolean iterates() {
            return true;
        }
    }

    private static final class ParallelLoop extends StreamedLoop implements Step.PerRecord {
        ParallelLoop(Loop loop, boolean last) {
            super(loop, last);
        }

        @Override
        public void apply(JsonNode record, Output output) {
            turn(record, 0, output);
        }
    }

    private static final class CountingLoop extends StreamedLoop implements Step.Ordered {
        CountingLoop(Loop loop, boolean last) {
            super(loop, last);
        }

        @Override
        public Pass start() {
            return new Pass() {
                private long index;

                @Override
                public void accept(JsonNode record, Output output) {
                    turn(record, index++, output);
                }
            };
        }
    }
}
