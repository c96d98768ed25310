package dev.remold.io;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.remold.optional.OptionalLibrary;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.Locale;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** The compression that a file name's last ending stands for. Its library is loaded on first use. */
public enum Compression {
    NONE("", null),
    GZIP(".gz", OptionalLibrary.COMMONS_COMPRESS),
    ZSTD(".zst", OptionalLibrary.ZSTD),
    BZIP2(".bz2", OptionalLibrary.COMMONS_COMPRESS),
    XZ(".xz", OptionalLibrary.XZ);

    private static final int BUFFER = 64 * 1024;

    private final String ending;
    private final @Nullable OptionalLibrary library;

    Compression(String ending, @Nullable OptionalLibrary library) {
        this.ending = ending;
        this.library = library;
    }

    public static Compression of(String fileName) {
        for (Compression each : values()) {
            if (each != NONE && fileName.toLowerCase(Locale.ROOT).endsWith(each.ending)) {
                return each;
            }
        }
        return NONE;
    }

    /** The name without its compression ending. */
    public static String plainName(String fileName) {
        return fileName.substring(0, fileName.length() - of(fileName).ending.length());
    }

    /** Reads every member of a file that was joined from several, and refuses anything else after them. */
    public InputStream decompress(InputStream in) throws IOException {
        requireLibrary();
        return switch (this) {
            case NONE -> in;
            // The JDK's reader would stop silently at a damaged header between two members.
            case GZIP -> Commons.gunzip(new BufferedInputStream(in, BUFFER));
            case ZSTD -> Zstd.read(in);
            case BZIP2 -> Commons.bunzip(new BufferedInputStream(in, BUFFER));
            case XZ -> Xz.read(new BufferedInputStream(in, BUFFER));
        };
    }

    /** A bare LZ4 block, which no file name stands for. */
    public static InputStream decompressLz4Block(InputStream in) {
        OptionalLibrary.require("LZ4 compression", OptionalLibrary.COMMONS_COMPRESS);
        return Commons.unlz4(in);
    }

    OutputStream compress(OutputStream out) throws IOException {
        // The JDK writes gzip.
        if (this != GZIP) {
            requireLibrary();
        }
        return switch (this) {
            case NONE -> out;
            case GZIP -> new ParallelGzip(out);
            case ZSTD -> Zstd.write(out);
            case BZIP2 -> Commons.bzip(new BufferedOutputStream(out, BUFFER));
            case XZ -> Xz.write(new BufferedOutputStream(out, BUFFER));
        };
    }

    private void requireLibrary() {
        if (library != null) {
            OptionalLibrary.require(ending + " compression", library);
        }
    }

    // A class for each library, as verifying a method loads the classes that it returns.

    private static final class Commons {
        static InputStream gunzip(InputStream in) throws IOException {
            return GzipCompressorInputStream.builder()
                    .setInputStream(in)
                    .setDecompressConcatenated(true)
                    .get();
        }

        static InputStream bunzip(InputStream in) throws IOException {
            return new BZip2CompressorInputStream(in, true);
        }

        static InputStream unlz4(InputStream in) {
            return new BlockLZ4CompressorInputStream(in);
        }

        static OutputStream bzip(OutputStream out) throws IOException {
            return new BZip2CompressorOutputStream(out);
        }
    }

    private static final class Zstd {
        static InputStream read(InputStream in) throws IOException {
            // The library takes a file without a frame for empty content.
            PushbackInputStream start = new PushbackInputStream(in);
            int first = start.read();
            if (first < 0) {
                throw new EOFException();
            }
            start.unread(first);
            return new ZstdInputStreamNoFinalizer(start);
        }

        static OutputStream write(OutputStream out) throws IOException {
            return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
        }
    }

    private static final class Xz {
        static InputStream read(InputStream in) throws IOException {
            return new XZInputStream(in);
        }

        static OutputStream write(OutputStream out) throws IOException {
            // Preset 3 needs 32 MB to write; the usual 6 needs 94 MB, most of a small heap.
            return new XZOutputStream(out, new LZMA2Options(3));
        }
    }
}
