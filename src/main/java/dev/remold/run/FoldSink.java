package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.RecordSink;
import dev.remold.spi.Step;
import org.jspecify.annotations.Nullable;

/** Feeds a pass to a fold: each batch is folded by its worker, and the results are merged in order. */
final class FoldSink<S> implements RecordSink {
    private final Step.Fold<S> fold;
    private @Nullable S total;

    FoldSink(Step.Fold<S> fold) {
        this.fold = fold;
    }

    @Override
    public boolean keepsRecords() {
        return true;
    }

    @Override
    public boolean survivesFailure() {
        return true;
    }

    @Override
    public Part newPart() {
        return new Part() {
            private @Nullable S state;

            @Override
            public void add(JsonNode record) {
                state = fold.add(state == null ? fold.start() : state, record);
            }

            @Override
            public void commit() {
                if (state != null) {
                    total = total == null ? state : fold.merge(total, state);
                    state = null;
                }
            }
        };
    }

    JsonNode finish() {
        return fold.finish(total == null ? fold.start() : total);
    }
}
