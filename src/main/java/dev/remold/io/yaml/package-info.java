/** Reads YAML as data. */
package dev.remold.io.yaml;
