/** Reads XML. */
package dev.remold.io.xml;
