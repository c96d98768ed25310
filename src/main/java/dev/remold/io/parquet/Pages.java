package dev.remold.io.parquet;

import dev.remold.io.Compression;
import dev.remold.io.FileRange;
import dev.remold.spi.DataException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** The pages of one column in one row group, read and decompressed one at a time. */
final class Pages implements PageReader {
    private final ColumnMetaData column;
    private final InputStream in;
    private final LongConsumer progress;
    private final int maxBytes;
    private @Nullable PageHeader ahead;

    Pages(FileChannel file, ColumnMetaData column, LongConsumer progress, int maxBytes) {
        long dictionary = column.dictionary_page_offset;
        long data = column.data_page_offset;
        long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
        this.column = column;
        this.in = new BufferedInputStream(new FileRange(file, start, column.total_compressed_size), 512);
        this.progress = progress;
        this.maxBytes = maxBytes;
    }

    @Override
    public long getTotalValueCount() {
        return column.num_values;
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = Util.readPageHeader(in);
            if (header.type != PageType.DICTIONARY_PAGE) {
                ahead = header;
                return null;
            }
            // The library makes room for all the values before it reads one.
            if (header.dictionary_page_header.num_values > header.uncompressed_page_size) {
                throw new IOException("a dictionary has more values than bytes");
            }
            return new DictionaryPage(
                    decompress(body(header), 0, header.uncompressed_page_size),
                    header.dictionary_page_header.num_values,
                    encoding(header.dictionary_page_header.encoding));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            PageHeader header = ahead != null ? ahead : Util.readPageHeader(in);
            ahead = null;
            byte[] body = body(header);
            return switch (header.type) {
                case DATA_PAGE -> firstVersion(header.data_page_header, body, header.uncompressed_page_size);
                case DATA_PAGE_V2 -> secondVersion(header.data_page_header_v2, body, header.uncompressed_page_size);
                default -> throw new IOException("expected a page of data, found " + header.type);
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DataPage firstVersion(DataPageHeader page, byte[] body, int size) throws IOException {
        return new DataPageV1(
                decompress(body, 0, size),
                page.num_values,
                size,
                null,
                encoding(page.repetition_level_encoding),
                encoding(page.definition_level_encoding),
                encoding(page.encoding));
    }

    private DataPage secondVersion(DataPageHeaderV2 page, byte[] body, int size) throws IOException {
        int repetitions = page.repetition_levels_byte_length;
        int levels = repetitions + page.definition_levels_byte_length;
        if (levels < 0 || levels > size) {
            throw new IOException("a page does not have its stated size");
        }
        return DataPageV2.uncompressed(
                page.num_rows,
                page.num_nulls,
                page.num_values,
                BytesInput.from(body, 0, repetitions),
                BytesInput.from(body, repetitions, levels - repetitions),
                encoding(page.encoding),
                page.is_compressed && levels < body.length
                        ? decompress(body, levels, size - levels)
                        : BytesInput.from(body, levels, body.length - levels),
                null);
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }

    private byte[] body(PageHeader header) throws IOException {
        if (header.compressed_page_size > column.total_compressed_size) {
            throw new IOException("a page is larger than its column");
        }
        if (Math.max(header.compressed_page_size, header.uncompressed_page_size) > maxBytes) {
            throw Parquet.oversized(
                    "a page of the column \"" + String.join(".", column.path_in_schema) + "\"", maxBytes);
        }
        byte[] body = new byte[header.compressed_page_size];
        if (in.readNBytes(body, 0, body.length) < body.length || (header.isSetCrc() && header.crc != checksum(body))) {
            throw new IOException("a page is cut short or fails its checksum");
        }
        progress.accept(body.length);
        return body;
    }

    static int checksum(byte[] body) {
        CRC32 crc = new CRC32();
        crc.update(body);
        return (int) crc.getValue();
    }

    private BytesInput decompress(byte[] body, int start, int size) throws IOException {
        int length = body.length - start;
        InputStream packed = new ByteArrayInputStream(body, start, length);
        byte[] plain =
                switch (column.codec) {
                    case UNCOMPRESSED -> packed.readAllBytes();
                    case SNAPPY -> unsnap(body, start, size);
                    case GZIP -> take(Compression.GZIP.decompress(packed), size);
                    case ZSTD -> take(Compression.ZSTD.decompress(packed), size);
                    case LZ4_RAW -> take(Compression.decompressLz4Block(packed), size);
                    default ->
                        throw new DataException(
                                "Remold does not read Parquet pages compressed with " + column.codec,
                                "write the file with snappy, zstd, gzip or lz4_raw");
                };
        if (plain.length != size) {
            throw new IOException("a page does not have its stated size");
        }
        return BytesInput.from(plain);
    }

    /** The native code writes as much as the data claims, so the claim is checked first. */
    private static byte[] unsnap(byte[] body, int start, int size) throws IOException {
        int length = body.length - start;
        if (Snappy.uncompressedLength(body, start, length) != size || size > 32L * length) {
            throw new IOException("a page does not have its stated size");
        }
        byte[] plain = new byte[size];
        Snappy.uncompress(body, start, length, plain, 0);
        return plain;
    }

    private static byte[] take(InputStream plain, int size) throws IOException {
        try (plain) {
            return plain.readNBytes(size);
        }
    }
}
