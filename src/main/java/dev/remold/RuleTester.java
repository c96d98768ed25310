package dev.remold;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.json.Trees;
import dev.remold.load.RuleReader;
import dev.remold.load.RuleTree;
import dev.remold.spi.DataException;
import dev.remold.spi.Marker;
import dev.remold.spi.RuleException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs rules on a small input in a unit test. It needs no particular test framework. */
public final class RuleTester {
    private final CollectionTransformation rules;

    private RuleTester(CollectionTransformation rules) {
        this.rules = rules;
    }

    public static RuleTester of(CollectionTransformation rules) {
        return new RuleTester(rules);
    }

    /** Loads one pre rule or config block, in YAML or JSON, or throws a {@link RuleException} with its mistakes. */
    public static RuleTester ofRule(String block) {
        return ofRule(block, Environment.standard());
    }

    public static RuleTester ofRule(String block, Environment environment) {
        RuleTree rule = RuleReader.read(environment.source(block), "stepRule", environment.registry);
        MokshaTransformation pre =
                new MokshaTransformation(RuleTree.Block.empty("steps").append("rules", rule), environment);
        return of(CollectionTransformation.builder().pre(pre).build());
    }

    public CollectionTransformation rules() {
        return rules;
    }

    /** Runs CSV text with a header line, as the stream {@code input} unless the rules have an address. */
    public Trial csv(String text) {
        return run(text, RunOptions.defaults().from(Format.CSV));
    }

    /** Runs a JSON document, or JSON Lines. */
    public Trial json(String text) {
        return run(text, RunOptions.defaults());
    }

    /** Runs a file of any format. */
    public Trial file(Path input) {
        return new Trial(rules, Source.of(input), RunOptions.defaults());
    }

    private Trial run(String text, RunOptions options) {
        return new Trial(rules, Source.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "input"), options);
    }

    /** One run, which may have failed on its data. */
    public static final class Trial {
        private final ByteArrayOutputStream json = new ByteArrayOutputStream();
        private final List<Marker> markers;
        private final @Nullable DataException failure;

        private Trial(CollectionTransformation rules, Source source, RunOptions options) {
            List<Marker> raised = new ArrayList<>();
            DataException thrown = null;
            try {
                RunOptions all = options.to(Format.JSON).pretty().threads(1).onMarker(raised::add);
                raised = rules.run(source, Target.of(json, "the result"), all).markers();
            } catch (DataException e) {
                thrown = e;
            }
            markers = List.copyOf(raised);
            failure = thrown;
        }

        /** The result as a plain tree. If the run failed, throws its failure. */
        public JsonNode output() {
            return Trees.plain(Json.parse(new String(result(), UTF_8)));
        }

        /** Why the run failed on its data, if it did. */
        public Optional<DataException> failure() {
            return Optional.ofNullable(failure);
        }

        /** The markers that stand after the run; after a failure, those that were logged. */
        public List<Marker> markers() {
            return markers;
        }

        /** Compares with {@code snapshots/TestClass.name.json} beside the test's source under {@code src/test/java}. */
        public void assertMatchesSnapshot(Class<?> test, String name) {
            assertMatchesSnapshot(Path.of(
                    "src/test/java",
                    test.getPackageName().replace('.', '/'),
                    "snapshots",
                    test.getSimpleName() + "." + name + ".json"));
        }

        /** Compares with a {@code .json} file, which is written as {@link SnapshotMode#ofProcess} says. */
        public void assertMatchesSnapshot(Path snapshot) {
            compare(snapshot, SnapshotMode.ofProcess()).assertPassed();
        }

        /** Like {@link #assertMatchesSnapshot(Path)}, but gives the outcome instead of throwing. */
        public SnapshotResult compare(Path snapshot, SnapshotMode mode) {
            if (!snapshot.toString().endsWith(".json")) {
                throw new IllegalArgumentException("the name of a snapshot must end in .json: " + snapshot);
            }
            return new Snapshot(snapshot, mode)
                    .check(result(), Source.of(new ByteArrayInputStream(result()), "the result"));
        }

        private byte[] result() {
            if (failure != null) {
                throw failure;
            }
            return json.toByteArray();
        }
    }
}
