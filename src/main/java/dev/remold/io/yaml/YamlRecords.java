package dev.remold.io.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.convert.YamlFault;
import dev.remold.convert.YamlNode;
import dev.remold.convert.YamlStream;
import dev.remold.io.Document;
import dev.remold.io.IoFailures;
import dev.remold.io.Limits;
import dev.remold.io.SerialSource;
import dev.remold.spi.DataException;
import dev.remold.spi.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.YAMLException;

/** The items of a YAML file's top-level list, or its documents, as records. */
public final class YamlRecords extends SerialSource {
    private final YamlStream stream;
    private final Limits limits;
    private @Nullable YamlNode first;

    private YamlRecords(YamlStream stream, @Nullable YamlNode first, String name, Limits limits) {
        super(name);
        this.stream = stream;
        this.first = first;
        this.limits = limits;
    }

    /** Reads up to the first record, or the whole of an only document that is no list. The caller closes the stream. */
    public static Document open(InputStream in, String name, Limits limits) {
        return explaining(name, () -> {
            YamlStream stream = new YamlStream(
                    new InputStreamReader(in, UTF_8.newDecoder()), limits.maxDepth(), limits.maxRecordBytes());
            YamlNode first = stream.hasNext() ? stream.next() : null;
            if (first == null || stream.isList() || stream.hasNext()) {
                return new Document.Records(new YamlRecords(stream, first, name, limits), 0, !stream.isList());
            }
            return new Document.Value(YamlValues.toJson(first), 0);
        });
    }

    private static <T> T explaining(String name, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (YamlFault fault) {
            throw new DataException(fault.diagnostic().withPlace(new Place(name, fault.index(), 0, 0)));
        } catch (YAMLException e) {
            throw IoFailures.reading(
                    name, e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e));
        }
    }

    @Override
    public Batch newBatch() {
        return new Run() {
            private final List<YamlNode> nodes = new ArrayList<>();

            @Override
            protected boolean take() {
                nodes.clear();
                if (first != null) {
                    add(first);
                    first = null;
                }
                return explaining(name(), () -> {
                    int start = stream.characters();
                    while (size < limits.batchRecords()
                            && stream.characters() - start < limits.batchBytes()
                            && stream.hasNext()) {
                        add(stream.next());
                    }
                    return stream.hasNext();
                });
            }

            private void add(YamlNode node) {
                nodes.add(node);
                size++;
            }

            @Override
            public JsonNode record(int index) {
                return YamlValues.toJson(nodes.get(index));
            }

            @Override
            public long line(int index) {
                return nodes.get(index).start();
            }
        };
    }
}
