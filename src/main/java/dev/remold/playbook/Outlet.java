package dev.remold.playbook;

import dev.remold.io.RecordSink;

/** One of the places that a segment's records go to. */
interface Outlet extends RecordSink {
    /** Follows the last record. */
    default void end() {}
}
