/**
 * jq 1.8. {@code Parser} makes {@code Syntax}, {@code Compiler} resolves its names and makes {@code Node}s, and {@code
 * Planner} cuts those into steps. {@code Builtins} are written in Java or, in {@code library.jq}, in jq.
 */
package dev.remold.lang.jq;
