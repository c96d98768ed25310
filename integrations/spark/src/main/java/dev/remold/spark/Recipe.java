package dev.remold.spark;

import java.io.Serializable;
import java.util.function.Supplier;

/** Makes a value that cannot be sent, on the driver and again on each executor. It must make the same everywhere. */
@FunctionalInterface
public interface Recipe<T> extends Supplier<T>, Serializable {}
