package dev.remold.spark;

import dev.remold.spi.RemoldException;

/** Carries a failure from an executor to the driver. */
final class TaskFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    final RemoldException failure;

    /** The index of the split within which the failure's place is counted, or -1. */
    final int split;

    TaskFailure(RemoldException failure, int split) {
        super(failure.getMessage(), failure);
        this.failure = failure;
        this.split = split;
    }
}
