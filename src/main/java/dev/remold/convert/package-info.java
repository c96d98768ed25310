/**
 * The built-in value converters, dates and YAML, and the number and text functions that the languages share with them.
 *
 * <p>Where a function carries the name of one of Python's, it has that meaning, except that it fails rather than bend a
 * value. Nothing here depends on the machine's locale, zone or clock.
 */
package dev.remold.convert;
