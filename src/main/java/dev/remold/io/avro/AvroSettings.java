package dev.remold.io.avro;

/**
 * How Avro values become JSON.
 *
 * @param jsonEncoding whether to follow Avro's own JSON encoding: a union's value is wrapped under its type's name,
 *     each byte is one character, and logical types are not applied
 */
public record AvroSettings(boolean jsonEncoding) {
    /** Sifter's {@code avro} input. */
    public static final AvroSettings SIFTER = new AvroSettings(true);

    public static final AvroSettings PLAIN = new AvroSettings(false);
}
