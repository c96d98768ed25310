/** What a plug-in implements and reports: transforms, step types, converters, diagnostics and exceptions. */
package dev.remold.spi;
