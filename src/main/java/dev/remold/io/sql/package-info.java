/** Reads SQLite files and SQL dumps. */
package dev.remold.io.sql;
