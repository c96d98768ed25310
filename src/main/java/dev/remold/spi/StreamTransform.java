package dev.remold.spi;

import java.util.stream.Stream;

/** Makes one stream of records of another. It may filter, fan out, keep state, and give records after the last input. */
@FunctionalInterface
public interface StreamTransform {
    /**
     * Called once for each run, on a thread of its own, so the state of a run belongs in local variables. The input is
     * read as the result is, and each record of the result is copied as it comes. An exception ends the run.
     */
    Stream<StreamRecord> transform(Stream<StreamRecord> records);
}
