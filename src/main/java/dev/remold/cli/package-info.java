/** The {@code remold} command. It uses the public API only. */
package dev.remold.cli;
