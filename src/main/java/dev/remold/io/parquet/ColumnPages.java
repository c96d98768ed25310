package dev.remold.io.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** Collects the compressed pages of one column in one row group. */
final class ColumnPages implements PageWriter {
    private static final int LONGEST_BOUND = 256;

    private final Field field;
    private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private final Set<org.apache.parquet.format.Encoding> encodings = new TreeSet<>();
    private final Statistics<?> bounds;
    private long values;
    private long plainBytes;

    ColumnPages(Field field) {
        this.field = field;
        this.bounds = Statistics.createStats(field.column().getPrimitiveType());
    }

    @Override
    public void writePage(
            BytesInput bytes,
            int count,
            int rows,
            Statistics<?> statistics,
            SizeStatistics sizes,
            GeospatialStatistics places,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        writePage(bytes, count, rows, statistics, repetitions, definitions, encoding);
    }

    @Override
    public void writePage(
            BytesInput bytes,
            int count,
            int rows,
            Statistics<?> statistics,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        DataPageHeader page = new DataPageHeader(count, used(encoding), used(definitions), used(repetitions));
        add(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(page), bytes, data);
        values += count;
        bounds.mergeStatistics(statistics);
    }

    @Override
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // The interface's own deprecated method.
    public void writePage(
            BytesInput bytes,
            int count,
            Statistics<?> statistics,
            Encoding repetitions,
            Encoding definitions,
            Encoding encoding)
            throws IOException {
        writePage(bytes, count, -1, statistics, repetitions, definitions, encoding);
    }

    @Override
    public void writePageV2(
            int rows,
            int nulls,
            int count,
            BytesInput repetitions,
            BytesInput definitions,
            Encoding encoding,
            BytesInput bytes,
            Statistics<?> statistics) {
        throw new IllegalStateException("the column writers are set to pages of version 1, which every reader takes");
    }

    @Override
    public void writeDictionaryPage(DictionaryPage page) throws IOException {
        DictionaryPageHeader header = new DictionaryPageHeader(page.getDictionarySize(), used(page.getEncoding()));
        add(
                new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(header),
                page.getBytes(),
                dictionary);
    }

    private org.apache.parquet.format.Encoding used(Encoding encoding) {
        org.apache.parquet.format.Encoding stored = org.apache.parquet.format.Encoding.valueOf(encoding.name());
        encodings.add(stored);
        return stored;
    }

    private void add(PageHeader header, BytesInput bytes, ByteArrayOutputStream to) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream(Math.toIntExact(bytes.size()));
        bytes.writeAllTo(plain);
        byte[] body = Snappy.compress(plain.toByteArray());
        int before = to.size();
        Util.writePageHeader(
                header.setUncompressed_page_size(plain.size())
                        .setCompressed_page_size(body.length)
                        .setCrc(Pages.checksum(body)),
                to);
        plainBytes += to.size() - before + (long) plain.size();
        to.write(body);
    }

    /** Writes the pages at this position of the file, and describes them for the footer. */
    ColumnChunk writeTo(OutputStream out, long position) throws IOException {
        dictionary.writeTo(out);
        data.writeTo(out);
        ColumnMetaData column = new ColumnMetaData(
                field.element.type,
                List.copyOf(encodings),
                field.path,
                CompressionCodec.SNAPPY,
                values,
                plainBytes,
                getMemSize(),
                position + dictionary.size());
        if (dictionary.size() > 0) {
            column.setDictionary_page_offset(position);
        }
        return new ColumnChunk(0).setMeta_data(column.setStatistics(statistics()));
    }

    /** Bounds let readers pass over row groups. They are given where the writers' order is that of the type. */
    private org.apache.parquet.format.Statistics statistics() {
        org.apache.parquet.format.Statistics stored =
                new org.apache.parquet.format.Statistics().setNull_count(bounds.getNumNulls());
        boolean isOrdered = field.element.type == Type.INT64 || field.element.converted_type == ConvertedType.UTF8;
        return isOrdered && bounds.hasNonNullValue() && bounds.isSmallerThan(LONGEST_BOUND)
                ? stored.setMin_value(bounds.getMinBytes()).setMax_value(bounds.getMaxBytes())
                : stored;
    }

    @Override
    public long getMemSize() {
        return (long) dictionary.size() + data.size();
    }

    @Override
    public long allocatedSize() {
        return getMemSize();
    }

    @Override
    public String memUsageString(String prefix) {
        return prefix + getMemSize();
    }
}
