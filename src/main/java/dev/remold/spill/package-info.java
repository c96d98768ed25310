/** Sorts, spools and maps that stay in memory while they fit, and go on in temporary files. */
package dev.remold.spill;
