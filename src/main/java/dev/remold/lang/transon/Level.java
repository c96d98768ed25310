package dev.remold.lang.transon;

import org.jspecify.annotations.Nullable;

/** What compiling learns about the scopes that one part of a template will run in. */
final class Level {
    final boolean isRoot;
    /** The nearest level that is a loop's body, which may be this one. */
    final @Nullable Level loop;

    boolean readsParent;
    boolean readsIndex;
    boolean setsVariable;

    /** A root level has no outer one. */
    Level(@Nullable Level outer, boolean isLoop) {
        this.isRoot = outer == null;
        this.loop = isLoop ? this : outer == null ? null : outer.loop;
    }
}
