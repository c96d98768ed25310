/** The dependencies that a library user adds only when they are needed. */
package dev.remold.optional;
