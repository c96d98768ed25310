package dev.remold.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.io.ListSink;
import dev.remold.io.RecordSink;
import dev.remold.json.Trees;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.Function;

/** The records of a pass as plain trees. It runs a batch on the calling thread whenever it has none left. */
final class PassIterator implements Iterator<JsonNode> {
    private final Queue<JsonNode> ready = new ArrayDeque<>();
    private final Pass pass;
    private final Runnable atEnd;
    private boolean more = true;

    /** {@code atEnd} also follows a failure, which ends the records. */
    PassIterator(Function<RecordSink, Pass> passInto, Runnable atEnd) {
        this.pass = passInto.apply(new ListSink(batch -> batch.forEach(record -> ready.add(Trees.plain(record)))));
        this.atEnd = atEnd;
    }

    @Override
    public boolean hasNext() {
        while (more && ready.isEmpty()) {
            more = false;
            try {
                more = pass.advance();
            } finally {
                if (!more) {
                    atEnd.run();
                }
            }
        }
        return !ready.isEmpty();
    }

    @Override
    public JsonNode next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.remove();
    }
}
