/** Reads the files of {@code mongodump}. */
package dev.remold.io.bson;
