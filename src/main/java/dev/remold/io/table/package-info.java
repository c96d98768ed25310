/** Records as tables: their columns and exact types, spools for a second pass, and the text of cells. */
package dev.remold.io.table;
