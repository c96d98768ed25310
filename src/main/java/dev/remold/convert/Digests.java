package dev.remold.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;

/** Hashes and UUIDs. */
public final class Digests {
    private Digests() {}

    /** The first 16 bytes as a UUID, in lower case with hyphens. */
    public static String uuid(byte[] bytes) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(0), halves.getLong(8)).toString();
    }

    /** The version 5 UUID of a name. */
    public static String uuid5(UUID namespace, String name) {
        byte[] hash = named("SHA-1").digest(within(namespace, name));
        hash[6] = (byte) ((hash[6] & 0x0F) | 0x50); // The version.
        hash[8] = (byte) ((hash[8] & 0x3F) | 0x80); // The variant.
        return uuid(hash);
    }

    /** The bytes of which a name's UUID is the hash. */
    public static byte[] within(UUID namespace, String name) {
        byte[] text = name.getBytes(UTF_8);
        return ByteBuffer.allocate(2 * Long.BYTES + text.length)
                .putLong(namespace.getMostSignificantBits())
                .putLong(namespace.getLeastSignificantBits())
                .put(text)
                .array();
    }

    /** A fresh digest, for one thread. */
    public static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
