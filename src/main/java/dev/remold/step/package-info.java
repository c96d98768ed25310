/** The built-in steps and rule types. */
package dev.remold.step;
