package dev.remold.io;

import com.fasterxml.jackson.databind.JsonNode;
import dev.remold.json.Json;
import dev.remold.spi.DataException;
import dev.remold.spi.Diagnostic;
import dev.remold.spi.Place;
import dev.remold.spi.RemoldException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records inside a rejects file, each with the place that it first had. */
public final class RejectRecords extends SerialSource {
    /** The room that {@link #isAhead} needs in its stream. */
    public static final int LOOKAHEAD = 64;

    private final Batch lines;
    private final Limits limits;
    private final String collection;
    private final List<String> steps;

    /** The next line of {@link #lines} to look at. */
    private int position;

    private long others;
    private @Nullable RejectLine first;
    private @Nullable RejectLine next;

    private RejectRecords(InputStream in, String name, String collection, List<String> steps, Limits limits) {
        super(name);
        Limits anySize = new Limits(limits.maxDepth(), Limits.MAX_VALUE_BYTES, limits.batchBytes());
        this.lines = new JsonRecords(new JsonCursor(in, name, anySize), 0, () -> {}).newBatch();
        this.limits = limits;
        this.collection = collection;
        this.steps = steps;
    }

    /** Whether an input is a rejects file, also one that an editor has saved. Leaves the stream where it was. */
    public static boolean isAhead(PushbackInputStream in, String name) {
        String wanted = "{\"" + RejectLine.MARK + "\":";
        byte[] head = new byte[LOOKAHEAD];
        int length = 0;
        int matched = 0;
        try {
            // Byte by byte, so as not to wait for more than a slow pipe has sent.
            for (int read; length < head.length && matched < wanted.length() && (read = in.read()) >= 0; ) {
                head[length++] = (byte) read;
                if (read == wanted.charAt(matched)) {
                    matched++;
                } else if (read > ' ' && (matched > 0 || read < 0x80)) {
                    break;
                }
            }
            in.unread(head, 0, length);
        } catch (IOException e) {
            throw IoFailures.reading(name, e);
        }
        return matched == wanted.length();
    }

    /**
     * Opens the records, to go on after the steps that they have been through.
     *
     * @param collection the address of the rules, which leaves out the records of other addresses; or empty
     * @param steps what the rules' steps do; without any, every record is taken as it is
     */
    public static Document open(InputStream in, String name, String collection, List<String> steps, Limits limits) {
        RejectRecords records = new RejectRecords(in, name, collection, steps, limits);
        records.advance();
        return new Document.Records(
                records,
                records.first == null || steps.isEmpty()
                        ? 0
                        : records.first.after().size(),
                true);
    }

    private void advance() {
        next = null;
        while (next == null && hasLine()) {
            Place place = lines.place(name(), position);
            RejectLine line = RejectLine.of(lines.record(position++), place);
            if (collection.isEmpty()
                    || line.collection().isEmpty()
                    || line.collection().equals(collection)) {
                first = first == null ? line : first;
                check(line, first, place);
                next = line;
            } else {
                others++;
            }
        }
    }

    private boolean hasLine() {
        while (position == lines.size()) {
            RemoldException fault = lines.fault();
            if (fault != null) {
                throw fault;
            }
            if (!lines.fill()) {
                return false;
            }
            position = 0;
        }
        return true;
    }

    private void check(RejectLine line, RejectLine model, Place place) {
        List<String> after = line.after();
        if (steps.isEmpty()) {
            return;
        }
        if (collection.isEmpty() && !line.collection().equals(model.collection())) {
            throw refusal("these records are of several collections", "pick one with --address", place);
        }
        if (!after.equals(model.after())) {
            throw refusal(
                    "this record was rejected at another point of the rules than those above it",
                    "split the file by \"after\", and run each part",
                    place);
        }
        if (after.size() > steps.size() || !steps.subList(0, after.size()).equals(after)) {
            throw refusal(
                    "this record has been through `" + String.join(" | ", after)
                            + "`, and the rules do not start with that",
                    "keep that start; or take the records out, with no rules, and write rules for them as they are",
                    place);
        }
    }

    private static DataException refusal(String message, String help, Place place) {
        return DataException.fatal(Diagnostic.of(message).withPlace(place).withHelp(help));
    }

    @Override
    public List<String> warnings() {
        return others == 0 ? List.of() : List.of(name() + " also has records of other collections: " + others);
    }

    @Override
    public Batch newBatch() {
        return new Run() {
            private final List<RejectLine> taken = new ArrayList<>();

            @Override
            protected boolean take() {
                taken.clear();
                for (long bytes = 0; next != null && bytes < limits.batchBytes(); advance()) {
                    bytes += next.text().bytes().length + 1L;
                    taken.add(next);
                    size++;
                }
                return next != null;
            }

            @Override
            public JsonNode record(int index) {
                Text text = text(index);
                if (!text.format().equals("json")) {
                    throw new DataException(
                            "this record is a row that could not be read as " + text.format(),
                            "repair it in its file; or write it as JSON in \"text\", and remove \"format\"");
                }
                return Json.parse(text.bytes(), limits.maxDepth());
            }

            @Override
            public Place place(String source, int index) {
                return taken.get(index).place();
            }

            @Override
            public Text text(int index) {
                return taken.get(index).text();
            }
        };
    }
}
