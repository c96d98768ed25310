package dev.remold.io.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.remold.io.Compression;
import dev.remold.optional.OptionalLibrary;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * The header and blocks of a container file. The library's own reader would decompress on one thread, and believe
 * any length that a damaged file claims.
 */
final class Container {
    private static final byte[] MAGIC = {'O', 'b', 'j', 1};
    private static final int SYNC_BYTES = 16;
    private static final List<String> CODECS = List.of("null", "deflate", "snappy", "zstandard", "bzip2", "xz");

    /** Some records, still compressed. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Block(int count, byte[] bytes) {}

    final Schema schema;
    private final PushbackInputStream in;
    private final BinaryDecoder numbers;
    private final int maxBytes;
    private final String codec;
    private final byte[] sync;

    Container(InputStream stream, int maxBytes) throws IOException {
        this.in = new PushbackInputStream(new BufferedInputStream(stream));
        this.numbers = DecoderFactory.get().directBinaryDecoder(in, null);
        this.maxBytes = maxBytes;
        if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException("it is not an Avro container file");
        }
        Map<String, String> header = new HashMap<>();
        for (long left = entries(); left > 0; left = left > 1 ? left - 1 : entries()) {
            header.put(new String(read(length()), UTF_8), new String(read(length()), UTF_8));
        }
        sync = read(SYNC_BYTES);
        codec = header.getOrDefault("avro.codec", "null");
        if (!CODECS.contains(codec)) {
            throw new IOException("its codec " + codec + " is none of " + String.join(", ", CODECS));
        }
        if (codec.equals("snappy")) {
            OptionalLibrary.require("Snappy compression", OptionalLibrary.SNAPPY);
        }
        try {
            schema = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(header.getOrDefault("avro.schema", ""));
        } catch (RuntimeException e) {
            throw new IOException("its schema is not valid", e);
        }
    }

    /** Null at the end of the file. */
    @Nullable
    Block next() throws IOException {
        int first = in.read();
        if (first < 0) {
            return null;
        }
        in.unread(first);
        Block block = new Block(length(), read(length()));
        if (!Arrays.equals(read(SYNC_BYTES), sync)) {
            throw new IOException("a block does not end with the file's marker");
        }
        return block;
    }

    private long entries() throws IOException {
        long count = numbers.readLong();
        if (count < 0) {
            length();
        }
        return checked(Math.abs(count));
    }

    private int length() throws IOException {
        return checked(numbers.readLong());
    }

    private int checked(long length) throws IOException {
        if (length < 0 || length > maxBytes) {
            throw new IOException("a block is damaged, or larger than --max-record-mb allows");
        }
        return (int) length;
    }

    private byte[] read(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    /** On any thread. */
    byte[] decompress(byte[] bytes) throws IOException {
        InputStream packed = new ByteArrayInputStream(bytes);
        return switch (codec) {
            case "deflate" -> inflate(packed);
            case "snappy" -> unsnap(bytes);
            case "zstandard" -> all(Compression.ZSTD.decompress(packed));
            case "bzip2" -> all(Compression.BZIP2.decompress(packed));
            case "xz" -> all(Compression.XZ.decompress(packed));
            default -> bytes;
        };
    }

    private byte[] inflate(InputStream packed) throws IOException {
        Inflater inflater = new Inflater(true);
        try {
            return all(new InflaterInputStream(packed, inflater, 16 * 1024));
        } finally {
            inflater.end();
        }
    }

    private byte[] unsnap(byte[] bytes) throws IOException {
        int length = bytes.length - Integer.BYTES;
        if (length < 1 || !Snappy.isValidCompressedBuffer(bytes, 0, length)) {
            throw new IOException("a block is not valid Snappy");
        }
        byte[] plain = new byte[checked(Snappy.uncompressedLength(bytes, 0, length))];
        Snappy.uncompress(bytes, 0, length, plain, 0);
        CRC32 sum = new CRC32();
        sum.update(plain);
        if ((int) sum.getValue() != ByteBuffer.wrap(bytes).getInt(length)) {
            throw new IOException("a block's checksum is wrong");
        }
        return plain;
    }

    private byte[] all(InputStream plain) throws IOException {
        try (plain) {
            byte[] bytes = plain.readNBytes(maxBytes + 1);
            checked(bytes.length);
            return bytes;
        }
    }
}
