/** What the query languages share. Each has its own package below this one. */
package dev.remold.lang;
