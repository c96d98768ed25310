package dev.remold.profile;

/** When something was first seen. It gets its final place once the batches before its own are done. */
final class Moment {
    long order;

    Moment(long order) {
        this.order = order;
    }

    Moment earlier(Moment other) {
        return other.order < order ? other : this;
    }
}
