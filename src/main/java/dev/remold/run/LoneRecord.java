package dev.remold.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.spi.DataException;
import dev.remold.spi.Output;
import dev.remold.spi.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.Event;

/** Takes one record through record-by-record stages, without the batches and counts that a collection needs. */
public final class LoneRecord implements Output {
    private static final Place ONLY = new Place("", 0, 0, 1);

    private final Plan plan;
    private @Nullable JsonNode first;
    private @Nullable List<JsonNode> further;

    private LoneRecord(Plan plan) {
        this.plan = plan;
    }

    /** Gives the one result to {@code finish}, which copies or writes it: it may share parts of the record. */
    public static <T> T apply(Plan plan, JsonNode record, Function<JsonNode, T> finish) {
        try {
            return finish.apply(new LoneRecord(plan).run(record));
        } catch (StackOverflowError e) {
            throw Failures.describe(e, null, null, Place.UNKNOWN);
        }
    }

    static DataException notOne(int results) {
        return new DataException(
                "a lone record must give one record, but gave " + results,
                "to drop or split records, pass them as an array or as JSON Lines");
    }

    private JsonNode run(JsonNode record) {
        List<Stage> stages = plan.stages();
        first = record;
        for (int i = 0; i < stages.size(); i++) {
            JsonNode input = first;
            List<JsonNode> moreInputs = further;
            first = null;
            further = null;
            if (input != null) {
                apply(i, input);
            }
            for (int k = 0; moreInputs != null && k < moreInputs.size(); k++) {
                apply(i, moreInputs.get(k));
            }
        }
        if (first == null || further != null) {
            throw Failures.describe(
                    notOne(further == null ? 0 : further.size() + 1),
                    stages.get(stages.size() - 1),
                    null,
                    Place.UNKNOWN);
        }
        return first;
    }

    private void apply(int stage, JsonNode record) {
        try {
            requireNonNull(plan.perRecord[stage]).apply(record, this);
        } catch (RuntimeException | StackOverflowError e) {
            throw Failures.describe(e, plan.stages().get(stage), record, place());
        }
    }

    @Override
    public void emit(JsonNode record) {
        if (first == null) {
            first = record;
        } else {
            further = further == null ? new ArrayList<>() : further;
            further.add(record);
        }
    }

    @Override
    public void count(Event event) {}

    @Override
    public Place place() {
        return ONLY;
    }
}
