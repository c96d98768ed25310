/** Reads Avro container files. */
package dev.remold.io.avro;
