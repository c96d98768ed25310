/** Reads CSV and TSV as spreadsheets and databases save them. */
package dev.remold.io.csv;
