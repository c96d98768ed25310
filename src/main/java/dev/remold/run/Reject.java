package dev.remold.run;

import dev.remold.io.RecordSource;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;

/**
 * A record that could not be read, or that a stage failed on.
 *
 * @param text the record as it was before the pass in which it failed
 * @param stagesDone how many stages of the plan came before that pass
 * @param stage the index in the plan of the stage that failed, or -1 for reading and writing
 */
public record Reject(RecordSource.Text text, Place place, int stagesDone, int stage, DataException failure) {}
