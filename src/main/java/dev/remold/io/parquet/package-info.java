/**
 * Reads and writes Parquet. Apache's parquet-column does the encodings and the footer's syntax; the file around them
 * is handled here, as the library's own file classes need Hadoop.
 */
package dev.remold.io.parquet;
