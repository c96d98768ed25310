package dev.remold.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.bson.RawBsonDocument;

/** Writes the input that a name such as {@code wide.jsonl} stands for: a shape in a form. */
final class InputWriter {
    private final Shapes shapes = new Shapes();
    private final String shape;
    private final OutputStream out;
    private long room;
    private long id;

    private InputWriter(String shape, OutputStream out, long room) {
        this.shape = shape;
        this.out = out;
        this.room = room;
    }

    /** The file has as many records as take this many bytes as JSON Lines. */
    static void write(String name, Path file, long bytes) throws IOException {
        int dot = name.indexOf('.');
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            new InputWriter(name.substring(0, dot), out, bytes).write(name.substring(dot + 1));
        }
    }

    private void write(String form) throws IOException {
        switch (form) {
            case "jsonl" -> text("", JsonNode::toString, "");
            case "pretty.jsonl" -> text("", JsonNode::toPrettyString, "");
            case "json" -> text("{\"rows\": [", record -> record + (room > 0 ? "," : ""), "]}");
            case "xml" ->
                text("<rows>\n", record -> "<row>" + members(record, "<%1$s>%2$s</%1$s>", "") + "</row>", "</rows>");
            case "yaml" -> text("", record -> "- " + members(record, "%1$s: %3$s", "\n  "), "");
            case "copy.sql" ->
                text("COPY t " + columns() + " FROM stdin;\n", record -> members(record, "%2$s", "\t"), "\\.\n");
            case "insert.sql" -> {
                String insert = "INSERT INTO t " + columns() + " VALUES (";
                text("", record -> insert + members(record, "'%2$s'", ", ") + ");", "");
            }
            case "bson" -> bson();
            case "avro" -> avro();
            default -> throw new IllegalArgumentException("no form is named " + form);
        }
    }

    private ObjectNode next() {
        ObjectNode record = shapes.record(shape, ++id);
        room -= record.toString().length() + 1;
        return record;
    }

    private void text(String start, Function<ObjectNode, String> line, String end) throws IOException {
        out.write(start.getBytes(UTF_8));
        while (room > 0) {
            out.write((line.apply(next()) + "\n").getBytes(UTF_8));
        }
        out.write(end.getBytes(UTF_8));
    }

    /** The format has each member's name, text and JSON. */
    private static String members(ObjectNode record, String format, String separator) {
        return record.propertyStream()
                .map(each -> format.formatted(each.getKey(), each.getValue().asText(), each.getValue()))
                .collect(Collectors.joining(separator));
    }

    private ObjectNode sample() {
        return new Shapes().record(shape, 1);
    }

    private String columns() {
        return "(" + members(sample(), "%1$s", ", ") + ")";
    }

    private void bson() throws IOException {
        while (room > 0) {
            Channels.newChannel(out)
                    .write(RawBsonDocument.parse(next().toString())
                            .getByteBuffer()
                            .asNIO());
        }
    }

    private void avro() throws IOException {
        SchemaBuilder.FieldAssembler<Schema> fields =
                SchemaBuilder.record(shape).fields();
        for (Map.Entry<String, JsonNode> each : sample().properties()) {
            fields = each.getValue().isNumber()
                    ? fields.requiredLong(each.getKey())
                    : fields.optionalString(each.getKey());
        }
        Schema schema = fields.endRecord();
        try (DataFileWriter<GenericData.Record> file = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            file.setCodec(CodecFactory.deflateCodec(1)).create(schema, out);
            while (room > 0) {
                GenericData.Record row = new GenericData.Record(schema);
                next().forEachEntry((name, value) ->
                        row.put(name, value.isNumber() ? value.numberValue() : value.asText()));
                file.append(row);
            }
        }
    }
}
