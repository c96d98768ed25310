package dev.remold.convert;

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

    /** A fresh digest, for one thread. */
    public static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
