/**
 * Remold's API. Rules are immutable, thread-safe values that are checked and compiled as they are made. Start with
 * {@link dev.remold.CollectionTransformation}. Failures are {@link dev.remold.spi.RemoldException}s.
 */
package dev.remold;
