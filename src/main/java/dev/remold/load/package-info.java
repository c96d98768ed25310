/** Rule files: reading with positions, the registry, checking, compiling to steps, and writing. */
package dev.remold.load;
