/** Loads records into the tables of SQLite and PostgreSQL. A driver is loaded only when its database is opened. */
package dev.remold.database;
