/** What a plug-in implements and reports: step types, converters, diagnostics and exceptions. */
package dev.remold.spi;
