/** Sources and sinks of records, compression, and the safe replacement of files. */
package dev.remold.io;
